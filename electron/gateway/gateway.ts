import type { Parts } from '#electron/parts.ts';
import type { Runtime } from '#electron/runtime/runtime.ts';

export interface Gateway {
  handlers: object;
  close(): Promise<void>;
}

/** The call gate and its approvals. */
export function createGateway(_parts: Parts, _runtime: Runtime): Gateway {
  return { handlers: {}, close: () => Promise.resolve() };
}

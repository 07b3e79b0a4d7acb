import type { Gateway } from '#electron/gateway/gateway.ts';
import type { Parts } from '#electron/parts.ts';

export interface Workflows {
  handlers: object;
  close(): Promise<void>;
}

export function createWorkflows(_parts: Parts, _gateway: Gateway): Workflows {
  return { handlers: {}, close: () => Promise.resolve() };
}

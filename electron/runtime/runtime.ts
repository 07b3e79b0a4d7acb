import type { Endpoints } from '#electron/connect/endpoints.ts';
import type { Prober } from '#electron/connect/prober.ts';
import type { Parts } from '#electron/parts.ts';

export interface Runtime {
  handlers: object;
  close(): Promise<void>;
}

/** The running servers and the call log. */
export function createRuntime(_parts: Parts, _endpoints: Endpoints, _prober: Prober): Runtime {
  return { handlers: {}, close: () => Promise.resolve() };
}

import type { Prober } from '#electron/connect/prober.ts';
import type { Parts } from '#electron/parts.ts';

export interface Registry {
  handlers: object;
  close(): Promise<void>;
}

export function createRegistry(_parts: Parts, _prober: Prober): Registry {
  return { handlers: {}, close: () => Promise.resolve() };
}

import type { Prober } from './prober.ts';
import type { Parts } from '#electron/parts.ts';

export function connectHandlers(_parts: Parts, _prober: Prober): object {
  return {};
}

import type { Prober } from '#electron/connect/prober.ts';
import type { Parts } from '#electron/parts.ts';

export function hostImportHandlers(_parts: Parts, _prober: Prober): object {
  return {};
}

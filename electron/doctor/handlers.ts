import type { Parts } from '#electron/parts.ts';

export function doctorHandlers(_parts: Parts): object {
  return {};
}

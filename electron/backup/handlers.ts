import type { Parts } from '#electron/parts.ts';

export function backupHandlers(_parts: Parts): object {
  return {};
}

import type { Parts } from '#electron/parts.ts';

export function hostHandlers(_parts: Parts): object {
  return {};
}

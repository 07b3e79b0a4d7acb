import type { Prober } from '#electron/connect/prober.ts';
import type { Parts } from '#electron/parts.ts';
import type { OAuth } from './oauth.ts';

export function oauthHandlers(_parts: Parts, _prober: Prober, _oauth: OAuth): object {
  return {};
}

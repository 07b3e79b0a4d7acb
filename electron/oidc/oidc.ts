import type { Handlers } from '#electron/dispatch/context.ts';
import type { Parts } from '#electron/parts.ts';
import type { oidcMethods } from '#shared/contract/oidc.ts';
import { linkHandlers } from './links.ts';
import { RefreshTokens } from './refresh-tokens.ts';
import { Refresher } from './refresher.ts';
import { settingsHandlers } from './settings.ts';
import { signInHandlers } from './sign-in.ts';

interface Oidc {
  handlers: Handlers<keyof typeof oidcMethods>;
  refresher: Refresher;
}

/** Sign-in through the one configured issuer, and the groups that it vouches for. */
export function createOidc(parts: Parts): Oidc {
  const tokens = new RefreshTokens(parts);
  const refresher = new Refresher(parts, tokens);
  const handlers = {
    ...settingsHandlers(parts, tokens),
    ...linkHandlers(tokens, refresher),
    ...signInHandlers(parts, tokens),
  };
  return { handlers, refresher };
}

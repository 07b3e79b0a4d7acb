import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { parseCookie, stringifySetCookie } from 'cookie';
import { hashToken } from '#electron/access/tokens.ts';
import type { ConsentRequest } from '#shared/consent.ts';

/** Ties a round trip to one browser, so that its address is of no use when passed on. */
export interface BrowserMark {
  forPage: ConsentRequest['mark'];
  isOn(request: IncomingMessage): boolean;
}

export function newMark(redirectUri: string, lifetimeMs: number): BrowserMark {
  const name = `braincat-consent-${randomBytes(6).toString('hex')}`;
  const value = randomBytes(32).toString('base64url');
  const { hostname, pathname, protocol } = new URL(redirectUri);
  const cookie = stringifySetCookie({
    name,
    value,
    path: pathname,
    maxAge: lifetimeMs / 1000,
    secure: protocol === 'https:',
    // The redirect is a navigation from another site, which `strict` would leave bare.
    sameSite: 'lax',
  });
  return {
    forPage: { cookie, hostname },
    isOn: ({ headers }) =>
      hashToken(parseCookie(headers.cookie ?? '')[name] ?? '') === hashToken(value),
  };
}

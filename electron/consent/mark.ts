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
  const value = randomBytes(32).toString('base64url');
  const { hostname, pathname, protocol } = new URL(redirectUri);
  const secure = protocol === 'https:';
  // With this prefix, a site on a neighbouring subdomain cannot plant the mark of its own trip.
  const name = `${secure ? '__Host-' : ''}braincat-consent-${randomBytes(6).toString('hex')}`;
  const cookie = stringifySetCookie({
    name,
    value,
    path: secure ? '/' : pathname,
    maxAge: lifetimeMs / 1000,
    secure,
    // The redirect is a navigation from another site, which `strict` would leave bare.
    sameSite: 'lax',
  });
  return {
    forPage: { cookie, hostname },
    isOn: ({ headers }) =>
      hashToken(parseCookie(headers.cookie ?? '')[name] ?? '') === hashToken(value),
  };
}

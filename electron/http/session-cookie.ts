import type { ServerResponse } from 'node:http';
import { parseCookie, stringifySetCookie } from 'cookie';
import type { Reply } from '#electron/dispatch/types.ts';

/** Longer than any session: the service decides when one ends. */
const COOKIE_SECONDS = 30 * 24 * 60 * 60;

export interface SessionCookie {
  name: string;
  path: string;
  secure: boolean;
}

export function sessionOf({ req }: ServerResponse, { name }: SessionCookie): string | null {
  return parseCookie(req.headers.cookie ?? '')[name] ?? null;
}

/** Has the browser keep or forget a session, if the reply says so. */
export function keepSession(response: ServerResponse, cookie: SessionCookie, reply: Reply): Reply {
  if (reply.session === undefined || response.headersSent) return reply;
  const header = stringifySetCookie({
    ...cookie,
    value: reply.session ?? '',
    maxAge: reply.session === null ? 0 : COOKIE_SECONDS,
    httpOnly: true,
    sameSite: 'strict',
  });
  response.setHeader('set-cookie', header);
  return reply;
}

import { UpstreamFailure } from './failure.ts';

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const MOST_REDIRECTS = 5;

export function redirectTarget(response: Response, from: URL): URL | null {
  const location = REDIRECTS.has(response.status) ? response.headers.get('location') : null;
  return location === null ? null : URL.parse(location, from.href);
}

export function redirectedElsewhere({ origin, pathname }: URL): UpstreamFailure {
  const message = `The server redirected to ${origin}${pathname.slice(0, 200)}, which was not followed. If you trust that address, use it instead.`;
  return new UpstreamFailure('redirected', message, { unsent: true });
}

/** Follows redirects. Only a bare GET may leave its origin, and never from HTTPS to HTTP. */
export async function followRedirects(
  send: (url: URL, init: RequestInit) => Promise<Response>,
  url: URL,
  init: RequestInit,
  followed = 0,
): Promise<Response> {
  const response = await send(url, init);
  const next = init.redirect === 'manual' ? null : redirectTarget(response, url);
  if (!next) return response;
  await response.body?.cancel();

  const isRead = /^(?:GET|HEAD)$/i.test(init.method ?? 'GET');
  const isSameOrigin = next.origin === url.origin;
  const isSafe = isSameOrigin
    ? isRead || response.status >= 307
    : isRead && [url.protocol, 'https:'].includes(next.protocol);
  if (!isSafe || init.redirect === 'error' || followed === MOST_REDIRECTS) {
    throw redirectedElsewhere(next);
  }
  // Any header may be a credential, whatever its name.
  const accept = new Headers(init.headers).get('accept') ?? '*/*';
  const onward = isSameOrigin ? init : { ...init, headers: { accept } };
  return followRedirects(send, next, onward, followed + 1);
}

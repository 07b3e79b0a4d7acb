import type { TokenSource } from './endpoint.ts';
import type { Redactor } from './redact.ts';

/** Sends with the current token, and once more if a 401 led to another: a 401 was not acted on. */
export async function sendWithToken(
  source: TokenSource,
  redactor: Redactor,
  send: (token: string | undefined) => Promise<Response>,
  mayRetry = true,
): Promise<Response> {
  const token = await source.token();
  if (token) redactor.add(token);
  const response = await send(token);
  if (response.status !== 401 && response.status !== 403) return response;

  // Only its headers matter, and its body may never end.
  await response.body?.cancel();
  const refusal = new Response(null, response);
  const isFinal = response.status === 401 && !mayRetry;
  const hasAnother = !isFinal && (await source.onRefused?.(refusal, token));
  return hasAnother ? sendWithToken(source, redactor, send, false) : refusal;
}

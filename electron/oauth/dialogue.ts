import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { quote } from '#electron/upstream/explain.ts';
import { UpstreamFailure } from '#electron/upstream/failure.ts';
import type { Fetch } from '#electron/upstream/network.ts';
import { Redactor } from '#electron/upstream/redact.ts';
import type { Upstream } from '#electron/upstream/upstream.ts';

const ANSWER_BYTES = 2 ** 20;
/** The standard's codes for a fault that may pass, and providers' own, with any status but 401. */
const PASSING_ERROR = /server_error|unavailable|too_many_requests|internal|rate_?limit|timeout/;

/** Providers write null for a member that they leave out, and the SDK would refuse all of it. */
async function withoutNulls(response: Response): Promise<Response> {
  if (!response.ok || !response.headers.get('content-type')?.includes('json')) return response;
  const text = await response.text();
  const { status, headers } = response;
  try {
    const value: unknown = JSON.parse(text, (_key, member: unknown) => member ?? undefined);
    return Response.json(value, { status });
  } catch {
    return new Response(text || null, { status, headers });
  }
}

/** The requests of one step of OAuth, through the guarded fetch, and the words for its failure. */
export class Dialogue {
  readonly #guarded: Fetch;
  readonly #redactor: Redactor;
  #failure: UpstreamFailure | undefined;
  #status = 0;

  constructor(upstream: Upstream, connection: ConnectionRow, secrets: (string | undefined)[] = []) {
    const publicOnly = Boolean(connection.publicOnly);
    this.#guarded = upstream.fetcher({ publicOnly, maxBytes: ANSWER_BYTES });
    this.#redactor = new Redactor(secrets.filter((secret) => secret !== undefined));
  }

  /** After a failed request it sends no other, since the SDK would go on to guess addresses. */
  readonly fetch: Fetch = async (url, init) => {
    if (this.#failure) throw this.#failure;
    try {
      const response = await this.#guarded(url, init);
      this.#status = response.status;
      return await withoutNulls(response);
    } catch (error) {
      if (error instanceof UpstreamFailure) this.#failure = error;
      throw error;
    }
  };

  quote(text: string): string {
    return quote(text, this.#redactor);
  }

  /** `unauthorized` only where the provider itself said no. Any other fault may pass. */
  explain(error: unknown, step: string, remedy: string): UpstreamFailure {
    if (error instanceof UpstreamFailure) return error;
    const { name, message, code = '' } = error as Error & { code?: string };
    const isBusy = this.#status >= 500 || this.#status === 429;
    const unsent = { unsent: true };
    if (isBusy) {
      const text = `${step} failed: the provider is failing or busy (HTTP ${this.#status}). Try again later.`;
      return new UpstreamFailure('server_error', text, unsent);
    }
    const hasReason = name === 'OAuthError' && !PASSING_ERROR.test(code);
    if (hasReason || this.#status === 401) {
      const said = message && message !== code ? `${code}: ${message}` : code;
      const reason = hasReason ? this.quote(said) : 'HTTP 401';
      return new UpstreamFailure(
        'unauthorized',
        `${step} was refused (${reason}). ${remedy}`,
        unsent,
      );
    }
    // An answer that cannot be read may hold new tokens, which the redactor does not know.
    const isUnreadable = ['OAuthError', 'SyntaxError', 'ZodError'].includes(name);
    const text = isUnreadable
      ? `${step} failed: the provider gave no usable answer (HTTP ${this.#status}). Try again later.`
      : `${step} failed (${this.quote(message)}). ${remedy}`;
    return new UpstreamFailure('server_error', text, unsent);
  }
}

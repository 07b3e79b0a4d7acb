import { UpstreamFailure } from '#electron/upstream/failure.ts';
import { Refusal } from '#shared/errors.ts';

/** The provider no longer honours the code or refresh token that it was given. */
export class GrantRefused extends Refusal {
  constructor() {
    super('forbidden', 'The provider has ended this sign-in. Sign in through it again.');
  }
}

interface LibraryError extends Error {
  code?: string;
  /** The provider's OAuth error code. */
  error?: string;
  status?: number;
}

const DOWN = 'The sign-in provider does not answer. Check its address, or try again later.';

/** Uses none of the provider's own words but its error code: they could quote a token. */
export function explainFault(fault: unknown): Refusal {
  if (fault instanceof Refusal) return fault;
  const { cause, code, error, status } = fault as LibraryError;
  if (cause instanceof UpstreamFailure && cause.fault === 'certificate') return cause;

  const httpStatus = status ?? (cause instanceof Response ? cause.status : 0);
  const gaveUp = code === 'OAUTH_TIMEOUT' || code === 'OAUTH_ABORT';
  if (gaveUp || cause instanceof UpstreamFailure || httpStatus >= 500 || httpStatus === 429) {
    return new Refusal('unreachable', DOWN);
  }
  if (error === 'invalid_grant') return new GrantRefused();
  if (error === 'access_denied') {
    return new Refusal('forbidden', 'The sign-in was declined at the provider. Try again.');
  }
  if (error === 'invalid_client' || httpStatus === 401) {
    return new Refusal(
      'forbidden',
      'The provider refused the client id or secret. The installation owner can correct them.',
    );
  }
  if (error && /^[a-z_]{1,60}$/.test(error)) {
    return new Refusal(
      'forbidden',
      `The provider answered "${error}". The installation owner can check the client and the scopes.`,
    );
  }
  return new Refusal(
    'invalid',
    "The provider's answer could not be verified. Check this machine's clock, and that the provider signs ID tokens with a key that it publishes.",
  );
}

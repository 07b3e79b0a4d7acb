import { z } from 'zod';
import type { ConsentRequest } from '../consent.ts';
import { oneConnection } from './connections.ts';
import type { Instant } from './fields.ts';
import { PEOPLE, read, task } from './method.ts';

/**
 * - `lapsed`: the provider refused to renew the token, or gave nothing to renew it with
 * - `needs_scope`: the token works, but the server has asked for more than it allows
 */
export type SignInState = 'signed_out' | 'signed_in' | 'lapsed' | 'needs_scope';

export interface SignInAttempt {
  id: string;
  state: 'pending' | 'done' | 'failed';
  /** Why it failed, and the remedy. */
  problem: string | null;
}

export interface OAuthStatus {
  /** Whether the connector says that it uses OAuth. Other remote servers may still offer it. */
  declared: boolean;
  state: SignInState;
  signedInAt: Instant | null;
  issuer: string | null;
  scopes: string[];
  /** What the next sign-in asks for besides. */
  wantedScopes: string[];
  ownClient: { id: string; issuer: string; hasSecret: boolean } | null;
  /** What to register with the provider for an own client. */
  redirectUri: string;
  /** The latest since the service started. */
  attempt: SignInAttempt | null;
}

const clientText = z
  .string()
  .trim()
  .max(2000)
  .regex(/^[ -~]*$/, 'must be plain ASCII on one line: copy it again');

/** Each is for those who may configure the connection. None returns a token or a secret. */
export const oauthMethods = {
  'oauth.status': read(PEOPLE, oneConnection).returns<OAuthStatus>(),

  /** Replaces any attempt that is waiting. A sign-in that works lasts until the new one is done. */
  'oauth.begin': task(PEOPLE, oneConnection).returns<{
    consent: ConsentRequest;
    attempt: string;
  }>(),

  'oauth.cancel': task(PEOPLE, oneConnection).returns<OAuthStatus>(),

  /** `revoked` says whether the provider confirmed that the tokens are void there too. */
  'oauth.signOut': task(PEOPLE, oneConnection).returns<OAuthStatus & { revoked: boolean }>(),

  /** Binds the client to the server's present issuer. Null returns to dynamic registration. */
  'oauth.setClient': task(
    PEOPLE,
    oneConnection.extend({
      client: z
        .strictObject({ id: clientText.min(1, 'must not be empty'), secret: clientText.optional() })
        .nullable(),
    }),
  ).returns<OAuthStatus>(),
};

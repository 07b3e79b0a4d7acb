import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { auditConnection, configureConnection } from '#electron/catalogue/connection-scope.ts';
import type { Prober } from '#electron/connect/prober.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import { asRefusal } from '#electron/dispatch/dispatch.ts';
import type { Parts } from '#electron/parts.ts';
import type { Parsed } from '#shared/contract/index.ts';
import type { oauthMethods, OAuthStatus } from '#shared/contract/oauth.ts';
import { Refusal } from '#shared/errors.ts';
import { Attempts } from './attempts.ts';
import type { Authorization } from './authorization.ts';
import {
  dropOwnClient,
  dropSignIn,
  readSignIn,
  saveOwnClient,
  saveSignIn,
  signInRow,
} from './rows.ts';
import { statusOf } from './status.ts';

type Where = Parsed<'oauth.status'>;

function requireRemote(context: Context, input: Where): ConnectionRow {
  const { connection } = configureConnection(context, input);
  if (connection.transport === 'stdio') {
    throw new Refusal(
      'invalid',
      'A program does not sign in with OAuth. Enter its secrets instead.',
    );
  }
  if (connection.placement !== 'central') {
    throw new Refusal('invalid', 'Only a central connection signs in here. Change its placement.');
  }
  return connection;
}

/** Time has passed: the caller must still have the right, and the secret the same destination. */
function requireUnmoved(context: Context, input: Where, before: ConnectionRow): ConnectionRow {
  const now = requireRemote(context, { ...input, connection: before.id });
  const fields = ['target', 'credentialAlias', 'settings', 'publicOnly'] as const;
  if (fields.every((field) => now[field] === before[field])) return now;
  throw new Refusal('conflict', 'The connection was changed in the meantime. Start again.');
}

export function oauthHandlers(parts: Parts, prober: Prober): Handlers<keyof typeof oauthMethods> {
  const { store, vault, upstream, consents, changes, log } = parts;
  const attempts = new Attempts(changes);
  const status = (connection: ConnectionRow): OAuthStatus =>
    statusOf(parts, connection, attempts.view(connection.id));

  /** The change stands, even where the connection cannot be probed just now. */
  async function probe({ id }: ConnectionRow): Promise<void> {
    await prober.probe(id).catch((error: unknown) => asRefusal(error, 'oauth.probe', log));
  }

  return {
    'oauth.status': (context, input) => status(configureConnection(context, input).connection),

    async 'oauth.begin'(context, input) {
      const connection = requireRemote(context, input);
      await vault.open();
      const prepared = Promise.withResolvers<Authorization>();

      async function complete(callback: URL): Promise<void> {
        const outcome = await (await prepared.promise).finish(callback);
        const secrets = await vault.open();
        context.commit((fresh) => {
          const state = trip.status();
          if (state.state === 'failed') throw state.refusal;
          const current = requireUnmoved(fresh, input, connection);
          saveSignIn(fresh, secrets, current, outcome);
          auditConnection(fresh, 'oauth.signIn', current);
        });
        await probe(connection);
      }

      const trip = await consents.begin(context.caller.via, (callback) =>
        complete(callback).finally(() => changes.touch()),
      );
      const attempt = attempts.start(connection.id, trip);
      try {
        const { authorize } = await import('./authorization.ts');
        const authorization = await authorize(parts, connection, trip);
        prepared.resolve(authorization);
        return { consent: trip.request(authorization.url), attempt: attempt.id };
      } catch (error) {
        const refusal = asRefusal(error, 'oauth.begin', log);
        attempt.fail(refusal.message);
        throw refusal;
      }
    },

    'oauth.cancel'(context, input) {
      const { connection } = configureConnection(context, input);
      attempts.cancel(connection.id);
      return Promise.resolve(status(connection));
    },

    async 'oauth.signOut'(context, input) {
      const { connection } = configureConnection(context, input);
      // Signing out works with a locked vault too. The provider is then not told.
      const opening = signInRow(store, connection) && vault.open();
      const signIn = await opening?.then((open) => readSignIn(open, connection)).catch(() => null);
      const wasSignedIn = context.commit((fresh) => {
        configureConnection(fresh, { ...input, connection: connection.id });
        const dropped = dropSignIn(store, connection);
        if (dropped) auditConnection(fresh, 'oauth.signOut', connection);
        return dropped;
      });
      attempts.cancel(connection.id);
      const signedOut = status(connection);
      if (!wasSignedIn) return { ...signedOut, revoked: false };

      const { revokeTokens } = await import('./token-endpoint.ts');
      const revoked = signIn ? await revokeTokens(parts, connection, signIn) : false;
      await probe(connection);
      return { ...signedOut, revoked };
    },

    async 'oauth.setClient'(context, { client, ...input }) {
      const connection = requireRemote(context, input);
      if (client) {
        const secrets = await vault.open();
        const { discover } = await import('./discovery.ts');
        const { issuer } = (await discover(upstream, connection)).authority;
        context.commit((fresh) => {
          const current = requireUnmoved(fresh, input, connection);
          const secret = client.secret || undefined;
          saveOwnClient(fresh, secrets, current, { issuer, id: client.id, secret });
          auditConnection(fresh, 'oauth.setClient', current, { hasSecret: Boolean(secret) });
        });
      } else {
        context.commit((fresh) => {
          if (dropOwnClient(store, connection))
            auditConnection(fresh, 'oauth.removeClient', connection);
        });
      }
      attempts.cancel(connection.id);
      return status(connection);
    },
  };
}

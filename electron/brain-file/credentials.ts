import { connectionsInScope } from '#electron/catalogue/connection-rows.ts';
import { storedSecretNames } from '#electron/catalogue/reconfiguration.ts';
import { manifestHead, secretStates } from '#electron/connect/secrets.ts';
import { signInRow } from '#electron/oauth/rows.ts';
import type { Store } from '#electron/store/store.ts';
import { nameKey, quoted } from '#electron/store/values.ts';
import type { ApplyReport } from '#shared/contract/brain-file.ts';
import type { Application } from './application.ts';

/** Notes who holds credentials now. The function that it returns says which have gone since. */
export function watchCredentials(store: Store, brainId: string): () => string[] {
  const countElsewhere = (): number =>
    store.count(
      `SELECT count(DISTINCT connection_id) FROM secrets JOIN connections ON id = connection_id
       WHERE scope_id <> ?`,
      brainId,
    );
  const heldElsewhere = countElsewhere();
  const holders = connectionsInScope(store, brainId)
    .map(({ id, name }) => ({ id, name, secrets: storedSecretNames(store, id) }))
    .filter(({ secrets }) => secrets.length > 0);

  return () => {
    const drops = holders
      .filter(({ id }) => storedSecretNames(store, id).length === 0)
      .map(({ name, secrets }) => `${quoted(secrets)} of ${name}`);
    // The update of a connector reaches other Brains and people, whose names are not the caller's.
    const others = heldElsewhere - countElsewhere();
    const whose = others === 1 ? 'one connection' : `${others} connections`;
    return others > 0 ? [...drops, `those of ${whose} outside this Brain`] : drops;
  };
}

export function secretsNeeded({ context, brain, file }: Application): ApplyReport['secretsNeeded'] {
  const { store } = context;
  const needs = connectionsInScope(store, brain.id).map((connection) => {
    const entry = file.connections.find(({ name }) => nameKey(name) === nameKey(connection.name));
    const secrets = secretStates(store, connection)
      .filter(({ name, declared, setAt }) => !setAt && (declared || entry?.secrets?.includes(name)))
      .map(({ name }) => name);
    const needsSignIn = manifestHead(store, connection).oauth && !signInRow(store, connection);
    return {
      connection: connection.name,
      secrets: needsSignIn ? [...secrets, 'OAuth sign-in'] : secrets,
    };
  });
  return needs.filter(({ secrets }) => secrets.length > 0);
}

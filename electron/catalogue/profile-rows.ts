import type { Flag, Store } from '#electron/store/store.ts';
import { BY_KEY, nameKey } from '#electron/store/values.ts';

export interface ProfileRow {
  id: string;
  brainId: string;
  name: string;
  description: string;
  environmentId: string | null;
  enabled: Flag;
  revision: number;
  grantsRevision: number;
}

const PROFILES = `SELECT id, brain_id AS brainId, name, description, environment_id AS environmentId,
  enabled, revision, grants_revision AS grantsRevision FROM profiles`;

export function findProfile(
  store: Store,
  brainId: string,
  reference: string,
): ProfileRow | undefined {
  return store.get(`${PROFILES} WHERE brain_id = @brainId AND ${BY_KEY}`, {
    brainId,
    key: nameKey(reference),
  });
}

export function profilesOfBrain(store: Store, brainId: string): ProfileRow[] {
  return store.all(`${PROFILES} WHERE brain_id = ? ORDER BY name_key`, brainId);
}

export function profilesHolding(store: Store, connectionId: string): ProfileRow[] {
  return store.all(
    `${PROFILES} JOIN profile_connections ON profile_id = id
     WHERE connection_id = ? ORDER BY name_key`,
    connectionId,
  );
}

type InEnvironment = { environmentId: string | null };

/** What is Brain-wide fits anywhere. What is an environment's fits that environment alone. */
export function fitsEnvironment(place: InEnvironment, thing: InEnvironment): boolean {
  return thing.environmentId === null || thing.environmentId === place.environmentId;
}

export function saveProfile(
  store: Store,
  profile: ProfileRow,
  connectionIds: string[],
): ProfileRow {
  const revision = profile.revision + 1;
  store.run(
    `INSERT INTO profiles (id, brain_id, name, name_key, description, environment_id, enabled, revision)
     VALUES (@id, @brainId, @name, @key, @description, @environmentId, @enabled, @revision)
     ON CONFLICT (id) DO UPDATE SET name = @name, name_key = @key, description = @description,
       environment_id = @environmentId, enabled = @enabled, revision = @revision`,
    { ...profile, key: nameKey(profile.name), revision },
  );
  store.run('DELETE FROM profile_connections WHERE profile_id = ?', profile.id);
  for (const connectionId of connectionIds) {
    store.run('INSERT INTO profile_connections VALUES (?, ?)', profile.id, connectionId);
  }
  return { ...profile, revision };
}

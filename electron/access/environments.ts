import { randomUUID } from 'node:crypto';
import { audit } from '#electron/audit/record.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import { requireRevision } from '#electron/dispatch/revisions.ts';
import type { Store } from '#electron/store/store.ts';
import { BY_KEY, nameKey, quoted } from '#electron/store/values.ts';
import type { Environment } from '#shared/contract/brains.ts';
import type { Named } from '#shared/contract/fields.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import type { Done } from '#shared/contract/method.ts';
import { Refusal } from '#shared/errors.ts';
import { byName } from '#shared/name-order.ts';
import { administer, requireMember } from './membership.ts';

const ENVIRONMENTS = 'SELECT id, name, revision FROM environments WHERE brain_id = @brainId';

/** A Workflow's draft and its latest version can name different environments. */
const WORKFLOWS = `(SELECT name, environment_id FROM workflows UNION
  SELECT name, (SELECT plan ->> 'environmentId' FROM workflow_versions
    WHERE workflow_id = w.id ORDER BY number DESC LIMIT 1) FROM workflows w)`;

/** Whatever keeps an environment from being removed: a table with `name` and `environment_id`. */
const REFERRERS = [
  { table: 'connections', noun: 'connection' },
  { table: WORKFLOWS, noun: 'Workflow' },
  { table: 'profiles', noun: 'profile' },
];

export function findEnvironment(
  store: Store,
  brainId: string,
  reference: string,
): Environment | undefined {
  return store.get(`${ENVIRONMENTS} AND ${BY_KEY}`, { brainId, key: nameKey(reference) });
}

export function requireEnvironment(store: Store, brainId: string, reference: string): Environment {
  const environment = findEnvironment(store, brainId, reference);
  if (environment) return environment;
  throw new Refusal('not_found', `This Brain has no environment "${reference}".`);
}

/** The id of the environment that is named, or null where none is. */
export function environmentId(
  store: Store,
  brainId: string,
  reference?: string | null,
): string | null {
  return reference ? requireEnvironment(store, brainId, reference).id : null;
}

export function namedEnvironment(store: Store, id: string | null): Named | null {
  return store.get<Named>('SELECT id, name FROM environments WHERE id = ?', id) ?? null;
}

function requireFreeName(store: Store, brainId: string, { id, name }: Named): void {
  const holder = findEnvironment(store, brainId, name);
  if (!holder || holder.id === id) return;
  throw new Refusal(
    'conflict',
    `This Brain has an environment "${holder.name}" already. Choose another name.`,
  );
}

function listEnvironments(
  context: Context,
  input: Parsed<'environment.list'>,
): Output<'environment.list'> {
  const brainId = requireMember(context, input.brain).id;
  return { environments: byName(context.store.all<Environment>(ENVIRONMENTS, { brainId })) };
}

function addEnvironment(context: Context, input: Parsed<'environment.add'>): Environment {
  const brainId = administer(context, input.brain, 'add environments').id;
  const environment = { id: randomUUID(), name: input.name };
  requireFreeName(context.store, brainId, environment);
  context.store.run(
    'INSERT INTO environments (id, brain_id, name, name_key) VALUES (@id, @brainId, @name, @key)',
    { ...environment, brainId, key: nameKey(input.name) },
  );
  audit(context, 'environment.add', { brainId, target: input.name });
  return requireEnvironment(context.store, brainId, environment.id);
}

function renameEnvironment(context: Context, input: Parsed<'environment.rename'>): Environment {
  const { store } = context;
  const { name } = input;
  const brainId = administer(context, input.brain, 'rename environments').id;
  const { id, revision, name: from } = requireEnvironment(store, brainId, input.environment);
  requireRevision(context, revision, input.revision);
  requireFreeName(store, brainId, { id, name });
  if (name !== from) {
    store.run(
      'UPDATE environments SET name = @name, name_key = @key, revision = revision + 1 WHERE id = @id',
      { id, name, key: nameKey(name) },
    );
    audit(context, 'environment.rename', { brainId, target: name, detail: { from } });
  }
  return requireEnvironment(store, brainId, id);
}

function requireUnused(store: Store, { id, name }: Named): void {
  const users = REFERRERS.map(({ table, noun }) => ({
    noun,
    names: store.column<string>(
      `SELECT name FROM ${table} WHERE environment_id = ? ORDER BY name`,
      id,
    ),
  })).filter(({ names }) => names.length > 0);
  if (users.length === 0) return;
  const listed = users.map(
    ({ noun, names }) => `the ${noun}${names.length > 1 ? 's' : ''} ${quoted(names)}`,
  );
  throw new Refusal(
    'conflict',
    `"${name}" is still used by ${listed.join(' and ')}. Move or remove each first, even if it is disabled.`,
    { names: users.flatMap(({ names }) => names) },
  );
}

function removeEnvironment(context: Context, input: Parsed<'environment.remove'>): Done {
  const brainId = administer(context, input.brain, 'remove environments').id;
  const environment = requireEnvironment(context.store, brainId, input.environment);
  requireUnused(context.store, environment);
  context.store.run('DELETE FROM environments WHERE id = ?', environment.id);
  audit(context, 'environment.remove', { brainId, target: environment.name });
  return {};
}

export const environmentHandlers = {
  'environment.rename': renameEnvironment,
  'environment.remove': removeEnvironment,
  'environment.list': listEnvironments,
  'environment.add': addEnvironment,
} satisfies Partial<Handlers>;

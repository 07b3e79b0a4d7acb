import { randomUUID } from 'node:crypto';
import { changedFields } from '#electron/audit/record.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import { refuseProblems } from '#electron/dispatch/problems.ts';
import { requireRevision } from '#electron/dispatch/revisions.ts';
import { checkSettings } from '#electron/manifests/settings.ts';
import { flag, type Store } from '#electron/store/store.ts';
import { quoted } from '#electron/store/values.ts';
import type { ConnectionDetail } from '#shared/contract/connections.ts';
import type { Parsed } from '#shared/contract/index.ts';
import type { Done } from '#shared/contract/method.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { allowsPersonal, configurationProblems, misfitOf } from './configuration.ts';
import { applyEdits } from './connection-edits.ts';
import {
  connectionById,
  type ConnectionFields,
  type ConnectionRow,
  findConnection,
  saveConnection,
} from './connection-rows.ts';
import {
  auditConnection,
  configureConnection,
  requireConfigurable,
  requireScope,
  type Scope,
} from './connection-scope.ts';
import { agentsUsing } from './connection-uses.ts';
import { describeConnection } from './connection-views.ts';
import {
  definitionById,
  type DefinitionRow,
  headOf,
  isInstallationWide,
  requireDefinition,
} from './definition-rows.ts';
import { refreshOffer } from './offers.ts';
import { fitsEnvironment, profilesHolding } from './profile-rows.ts';
import { followEdit } from './reconfiguration.ts';
import { slugFor } from './slugs.ts';
import { noteLastName } from './workflow-rows.ts';

/** The fields that a definition has a say in. */
const CONFIGURATION = new Set(['target', 'placement', 'runner', 'credentialAlias', 'settings']);

function requireRoom(store: Store, scope: Scope): void {
  const limit = scope.brain ? LIMITS.connectionsPerBrain : LIMITS.connectionsPerPerson;
  if (store.count('SELECT count(*) FROM connections WHERE scope_id = ?', scope.id) < limit) return;
  const rule = scope.brain
    ? `A Brain holds at most ${limit} connections.`
    : `A person has at most ${limit} personal connections.`;
  throw new Refusal('capacity', `${rule} Remove one first.`);
}

function requireFreeName(store: Store, { id, scopeId, name }: ConnectionFields): void {
  const holder = findConnection(store, scopeId, name);
  if (!holder || holder.id === id) return;
  throw new Refusal('conflict', `There is a connection "${holder.name}" already. Rename this one.`);
}

function requireConnectable(definition: DefinitionRow, scope: Scope): void {
  const { key, brainId, accountId } = definition;
  if (!isInstallationWide(definition) && (brainId ?? accountId) !== scope.id) {
    throw new Refusal('not_found', `The connector "${key}" was added elsewhere. Add it here too.`);
  }
  if (!definition.enabled) {
    throw new Refusal('conflict', `"${key}" is disabled. The installation owner can enable it.`);
  }
  if (!scope.brain && !allowsPersonal(definition)) {
    throw new Refusal(
      'forbidden',
      `"${key}" is a program. The installation owner can allow personal connections of it.`,
    );
  }
}

function blankConnection(
  store: Store,
  scope: Scope,
  definition: DefinitionRow,
  name: string,
): ConnectionFields {
  const isTaken = (slug: string): boolean =>
    !!store.get('SELECT 1 FROM connections WHERE scope_id = ? AND slug = ?', scope.id, slug);
  return {
    id: randomUUID(),
    scopeId: scope.id,
    personal: flag(scope.brain === null),
    definitionId: definition.id,
    name,
    slug: slugFor(name, isTaken, definition.key),
    description: '',
    environmentId: null,
    target: '',
    publicOnly: 1,
    placement: 'central',
    runner: null,
    credentialAlias: null,
    settings: '{}',
    enabled: 1,
    restricted: 0,
    misfit: null,
  };
}

/** `slug` is for a caller who has shown one in advance, and knows it to be free. */
export function addConnection(
  context: Context,
  input: Parsed<'connection.add'> & { slug?: string },
): ConnectionDetail {
  const { store, caller } = context;
  const scope = requireScope(context, input);
  requireConfigurable(scope);
  const definition = requireDefinition(store, caller.account, input.definition);
  requireConnectable(definition, scope);
  requireRoom(store, scope);

  const head = headOf(definition);
  // First, because only settings within their limits can safely be turned into text.
  refuseProblems(checkSettings(head, input.settings ?? {}));
  const blank = blankConnection(store, scope, definition, input.name);
  const fields = applyEdits(
    context,
    definition,
    { ...blank, slug: input.slug ?? blank.slug },
    {
      ...input,
      target: input.target || head.url,
    },
  );
  refuseProblems(configurationProblems(head, fields));
  requireFreeName(store, fields);

  saveConnection(store, fields);
  refreshOffer(store, fields.id);
  auditConnection(context, 'connection.add', fields, { definition: definition.key });
  const connection = connectionById(store, fields.id) as ConnectionRow;
  return describeConnection(context, { scope, connection });
}

function requireProfilesStillFit(store: Store, connection: ConnectionFields): void {
  const names = profilesHolding(store, connection.id)
    .filter((profile) => !fitsEnvironment(profile, connection))
    .map((profile) => profile.name);
  if (names.length === 0) return;
  throw new Refusal(
    'conflict',
    `It would no longer fit the environment of ${quoted(names)}. Take it out of those first.`,
    { names },
  );
}

function updateConnection(context: Context, input: Parsed<'connection.update'>): ConnectionDetail {
  const { store } = context;
  const { scope, connection } = configureConnection(context, input);
  requireRevision(context, connection.revision, input.revision);
  const definition = definitionById(store, connection.definitionId);
  const head = headOf(definition);
  if (input.settings) refuseProblems(checkSettings(head, input.settings));

  const fields = applyEdits(context, definition, connection, input);
  const changed = changedFields<ConnectionFields>(connection, fields);
  if (changed.length === 0) return describeConnection(context, { scope, connection });
  // One that no longer fits its definition can still be renamed or disabled, settings intact.
  const isReconfigured = changed.some((field) => CONFIGURATION.has(field));
  if (isReconfigured) {
    refuseProblems(configurationProblems(head, fields));
    fields.misfit = misfitOf(head, fields, definition);
  }
  requireFreeName(store, fields);
  requireProfilesStillFit(store, fields);
  if (isReconfigured) followEdit(context, connection, fields, input.confirmed);

  const saved = saveConnection(store, fields);
  auditConnection(context, 'connection.update', saved, { changed, enabled: !!saved.enabled });
  return describeConnection(context, { scope, connection: saved });
}

function requireNoAgents(context: Context, connection: ConnectionRow): void {
  const names = agentsUsing(context, connection)
    .filter((agent) => agent.blocksRemoval)
    .map((agent) => agent.name);
  if (names.length === 0) return;
  const agents = `${names.length === 1 ? 'the Agent' : 'the Agents'} ${quoted(names)}`;
  throw new Refusal(
    'conflict',
    `"${connection.name}" is used by ${agents}. Detach it there, and retire the versions that use it.`,
    { names },
  );
}

function removeConnection(context: Context, input: Parsed<'connection.remove'>): Done {
  const { store } = context;
  const { connection } = configureConnection(context, input);
  requireNoAgents(context, connection);
  const profiles = profilesHolding(store, connection.id);
  const names = profiles.map((profile) => profile.name);
  if (names.length > 0 && !input.confirmed) {
    throw new Refusal(
      'conflict',
      `Removing "${connection.name}" takes it out of ${quoted(names)}. Confirm to go ahead.`,
      { names },
    );
  }
  for (const { id } of profiles) {
    store.run('UPDATE profiles SET revision = revision + 1 WHERE id = ?', id);
  }
  noteLastName(store, connection);
  store.run('DELETE FROM connections WHERE id = ?', connection.id);
  auditConnection(context, 'connection.remove', connection, { profiles: names });
  return {};
}

export const connectionHandlers = {
  'connection.add': addConnection,
  'connection.update': updateConnection,
  'connection.remove': removeConnection,
} satisfies Partial<Handlers>;

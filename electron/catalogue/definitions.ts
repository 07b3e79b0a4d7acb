import { requireOwner } from '#electron/access/account-rows.ts';
import { audit } from '#electron/audit/record.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import { requireRevision } from '#electron/dispatch/revisions.ts';
import { manifestWarnings } from '#electron/manifests/warnings.ts';
import { flag, type Store } from '#electron/store/store.ts';
import { instant } from '#electron/store/values.ts';
import type { DefinitionDetail, DefinitionSummary } from '#shared/contract/definitions.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import type { Done } from '#shared/contract/method.ts';
import { Refusal } from '#shared/errors.ts';
import { byName } from '#shared/name-order.ts';
import { allowsPersonal } from './configuration.ts';
import {
  definitionById,
  type DefinitionRow,
  headOf,
  manifestOf,
  requireDefinition,
  visibleDefinitions,
} from './definition-rows.ts';
import { revalidateConnections } from './registration.ts';

function summarise(store: Store, definition: DefinitionRow): DefinitionSummary {
  const { id, key, name, transport, revision } = definition;
  return {
    key,
    name,
    description: headOf(definition).description,
    transport,
    enabled: !!definition.enabled,
    allowPersonal: allowsPersonal(definition),
    toolCount: store.count('SELECT count(*) FROM tools WHERE definition_id = ?', id),
    revision,
    updatedAt: instant(definition.updatedAt),
  };
}

function connectionCount(store: Store, definition: DefinitionRow): number {
  return store.count('SELECT count(*) FROM connections WHERE definition_id = ?', definition.id);
}

function listDefinitions({ store, caller }: Context): Output<'definition.list'> {
  const definitions = byName(visibleDefinitions(store, caller.account));
  return { definitions: definitions.map((definition) => summarise(store, definition)) };
}

function getDefinition(
  { store, caller }: Context,
  input: Parsed<'definition.get'>,
): DefinitionDetail {
  const definition = requireDefinition(store, caller.account, input.key);
  const manifest = manifestOf(store, definition);
  return {
    ...summarise(store, definition),
    manifest,
    warnings: manifestWarnings(manifest),
    connectionCount: caller.account.isOwner ? connectionCount(store, definition) : null,
  };
}

function setSwitches(context: Context, input: Parsed<'definition.set'>): DefinitionSummary {
  const { store, caller, now } = context;
  const definition = requireDefinition(store, caller.account, input.key);
  requireOwner(context, 'change connectors');
  requireRevision(context, definition.revision, input.revision);
  const { enabled = !!definition.enabled } = input;
  // Only a program has this switch: a remote server can always be a personal connection.
  const asked = definition.transport === 'stdio' ? input.allowPersonal : undefined;
  const allowPersonal = asked ?? !!definition.allowPersonal;
  if (flag(enabled) === definition.enabled && flag(allowPersonal) === definition.allowPersonal) {
    return summarise(store, definition);
  }
  store.run(
    `UPDATE definitions SET enabled = ?, allow_personal = ?, updated_at = ?, revision = revision + 1
     WHERE id = ?`,
    flag(enabled),
    flag(allowPersonal),
    now,
    definition.id,
  );
  const changed = definitionById(store, definition.id);
  revalidateConnections(store, changed);
  audit(context, 'definition.set', { target: definition.key, detail: { enabled, allowPersonal } });
  return summarise(store, changed);
}

function removeDefinition(context: Context, input: Parsed<'definition.remove'>): Done {
  const { store, caller } = context;
  const definition = requireDefinition(store, caller.account, input.key);
  requireOwner(context, 'remove connectors');
  const count = connectionCount(store, definition);
  if (count > 0) {
    const users = count === 1 ? 'a connection' : `${count} connections`;
    throw new Refusal(
      'conflict',
      `"${definition.key}" is used by ${users}. Disable it, or remove it once it is unused.`,
    );
  }
  store.run('DELETE FROM definitions WHERE id = ?', definition.id);
  audit(context, 'definition.remove', { target: definition.key });
  return {};
}

export const definitionHandlers = {
  'definition.list': listDefinitions,
  'definition.get': getDefinition,
  'definition.set': setSwitches,
  'definition.remove': removeDefinition,
} satisfies Partial<Handlers>;

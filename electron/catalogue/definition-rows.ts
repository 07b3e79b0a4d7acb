import { randomUUID } from 'node:crypto';
import type { Account } from '#electron/dispatch/caller.ts';
import type { Moment } from '#electron/dispatch/context.ts';
import { manifestHash } from '#electron/manifests/fingerprint.ts';
import type { Flag, Store } from '#electron/store/store.ts';
import { Refusal } from '#shared/errors.ts';
import type { Manifest, ManifestHead, Transport } from '#shared/manifest.ts';
import { approvedTools, replaceTools } from './tools.ts';

/** Who alone can see a definition. With both null it is installation-wide. */
export interface DefinitionScope {
  brainId: string | null;
  accountId: string | null;
}

export const INSTALLATION_WIDE: DefinitionScope = { brainId: null, accountId: null };

export interface DefinitionRow extends DefinitionScope {
  id: string;
  key: string;
  name: string;
  transport: Transport;
  enabled: Flag;
  allowPersonal: Flag;
  revision: number;
  updatedAt: number;
  hash: string;
  /** The manifest without its tools, as JSON. */
  head: string;
}

const DEFINITIONS = `SELECT id, key, brain_id AS brainId, account_id AS accountId, name, transport,
  enabled, allow_personal AS allowPersonal, revision, updated_at AS updatedAt, hash, head
  FROM definitions`;

const VISIBLE = `((brain_id IS NULL AND account_id IS NULL) OR account_id = @accountId
  OR brain_id IN (SELECT brain_id FROM members WHERE members.account_id = @accountId))`;

export function isInstallationWide(scope: DefinitionScope): boolean {
  return scope.brainId === null && scope.accountId === null;
}

export function findDefinition(store: Store, key: string): DefinitionRow | undefined {
  return store.get(`${DEFINITIONS} WHERE key = ?`, key);
}

export function definitionById(store: Store, id: string): DefinitionRow {
  return store.get(`${DEFINITIONS} WHERE id = ?`, id) as DefinitionRow;
}

export function visibleDefinitions(store: Store, account: Account): DefinitionRow[] {
  return store.all(`${DEFINITIONS} WHERE ${VISIBLE} ORDER BY name COLLATE NOCASE, key`, {
    accountId: account.id,
  });
}

export function findVisibleDefinition(
  store: Store,
  account: Account,
  key: string,
): DefinitionRow | undefined {
  return store.get(`${DEFINITIONS} WHERE key = @key AND ${VISIBLE}`, {
    key,
    accountId: account.id,
  });
}

export function requireDefinition(store: Store, account: Account, key: string): DefinitionRow {
  const definition = findVisibleDefinition(store, account, key);
  if (definition) return definition;
  throw new Refusal(
    'not_found',
    `There is no connector "${key}". The installation owner can register it.`,
  );
}

export function headOf(definition: DefinitionRow): ManifestHead {
  return JSON.parse(definition.head) as ManifestHead;
}

export function manifestOf(store: Store, definition: DefinitionRow): Manifest {
  return { ...headOf(definition), tools: approvedTools(store, { definitionId: definition.id }) };
}

/** Stores a manifest under its key, enabled, in place of any that is there. */
export function saveDefinition(
  { store, now }: Moment,
  manifest: Manifest,
  scope: DefinitionScope,
): DefinitionRow {
  const { tools, ...head } = manifest;
  const { key, name, transport } = head;
  // Leave for a personal connection was given to a remote server, never to a program.
  store.run(
    `INSERT INTO definitions (id, key, brain_id, account_id, name, transport, updated_at, hash, head)
     VALUES (@id, @key, @brainId, @accountId, @name, @transport, @now, @hash, @head)
     ON CONFLICT (key) DO UPDATE SET key = @key, name = @name, transport = @transport, hash = @hash,
       head = @head, updated_at = @now, enabled = 1, revision = revision + 1,
       allow_personal = allow_personal AND transport = @transport`,
    {
      ...scope,
      id: randomUUID(),
      key,
      name,
      transport,
      now,
      hash: manifestHash(manifest),
      head: JSON.stringify(head),
    },
  );
  const definition = findDefinition(store, key) as DefinitionRow;
  replaceTools(store, { definitionId: definition.id }, tools);
  return definition;
}

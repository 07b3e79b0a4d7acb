import type { Context } from '#electron/dispatch/context.ts';
import { canonicalJson } from '#electron/manifests/fingerprint.ts';
import { placedValues } from '#electron/manifests/values.ts';
import type { Store } from '#electron/store/store.ts';
import { quoted } from '#electron/store/values.ts';
import { OAUTH_PREFIX } from '#shared/contract/health.ts';
import { Refusal } from '#shared/errors.ts';
import type { Manifest, ManifestHead } from '#shared/manifest.ts';
import { diffTools } from '#electron/manifests/diff.ts';
import {
  type ConnectionFields,
  type ConnectionRow,
  connectionsOfDefinition,
} from './connection-rows.ts';
import { auditConnection } from './connection-scope.ts';
import { approveFirstListing, forgetAcceptance, namesIn } from './drift.ts';
import { resetHealth } from './health-rows.ts';

/** Under every alias, for people to read. */
export function storedSecretNames(store: Store, connectionId: string): string[] {
  const names = store
    .column<string>('SELECT name FROM secrets WHERE connection_id = ? ORDER BY name', connectionId)
    .map((name) => (name.startsWith(OAUTH_PREFIX) ? 'OAuth sign-in' : name));
  return [...new Set(names)];
}

/** Returns whether there were any. It needs no key, so it works while the vault is locked. */
function dropAllSecrets(context: Context, connection: ConnectionFields): boolean {
  const names = storedSecretNames(context.store, connection.id);
  if (names.length === 0) return false;
  context.store.run('DELETE FROM secrets WHERE connection_id = ?', connection.id);
  auditConnection(context, 'connection.dropSecrets', connection, { names });
  return true;
}

function originOf(address: string): string | undefined {
  return URL.parse(address)?.origin;
}

/** What in an edit could lead to another server, if anything could. */
function diversion(
  { caller }: Context,
  before: ConnectionRow,
  after: ConnectionFields,
): string | null {
  const isRemote = before.transport !== 'stdio';
  if (isRemote && originOf(before.target) !== originOf(after.target)) return 'Another origin';
  return before.settings === after.settings || caller.account.isOwner
    ? null
    : 'A change of settings';
}

/** Withdraws what was given to, or learnt about, the configuration that an edit replaces. */
export function followEdit(
  context: Context,
  before: ConnectionRow,
  after: ConnectionFields,
  confirmed = false,
): void {
  const { store } = context;
  resetHealth(store, before.id);
  const cause = diversion(context, before, after);
  if (!cause) return;
  const names = storedSecretNames(store, before.id);
  if (names.length > 0 && !confirmed) {
    throw new Refusal(
      'conflict',
      `${cause} could carry credentials somewhere new, so it drops ${quoted(names)}. Confirm to go ahead, then enter them again.`,
      { names },
    );
  }
  dropAllSecrets(context, after);
  if (before.target !== after.target) approveFirstListing(store, before.id, false);
}

/** The origins that a program is told about, as `mcp-remote` is. */
function namedOrigins(head: ManifestHead): string[] {
  return placedValues(head).flatMap(({ value }) => {
    const text = typeof value === 'string' ? value : (value.prefix ?? '');
    const addresses = text.match(/\b[a-z][a-z\d+]{0,30}:\/\/[^\s/?#"']+/gi) ?? [];
    return addresses.map((address) => address.toLowerCase());
  });
}

/** A remote connection keeps its own target, whatever becomes of the manifest's default. */
function leadsElsewhere(before: ManifestHead, after: ManifestHead): boolean {
  const isProgram = after.transport === 'stdio';
  if (isProgram !== (before.transport === 'stdio')) return true;
  const known = new Set(namedOrigins(before));
  return isProgram && namedOrigins(after).some((origin) => !known.has(origin));
}

function wayIn(head: ManifestHead): string {
  const { transport, command, cwd, environment, headers, query, oauth } = head;
  const settings = head.configuration_schema;
  return canonicalJson([
    transport,
    command,
    head.arguments,
    cwd,
    environment,
    headers,
    query,
    oauth,
    settings,
  ]);
}

/**
 * The same for each connection of an updated definition. Returns how many lost their secrets.
 * Follow this with `refreshOffer` for each.
 */
export function followUpdate(
  context: Context,
  definitionId: string,
  before: Manifest,
  after: Manifest,
): number {
  const { store } = context;
  const decidedAnew = namesIn(diffTools(before.tools, after.tools));
  const isReconfigured = wayIn(before) !== wayIn(after);
  const isDiverted = leadsElsewhere(before, after);
  let emptied = 0;
  for (const connection of connectionsOfDefinition(store, definitionId)) {
    forgetAcceptance(store, connection.id, decidedAnew);
    if (isReconfigured) resetHealth(store, connection.id);
    if (isDiverted && dropAllSecrets(context, connection)) emptied += 1;
  }
  return emptied;
}

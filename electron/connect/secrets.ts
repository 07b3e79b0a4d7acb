import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { auditConnection } from '#electron/catalogue/connection-scope.ts';
import { definitionById, headOf } from '#electron/catalogue/definition-rows.ts';
import { resetHealth } from '#electron/catalogue/health-rows.ts';
import type { Context } from '#electron/dispatch/context.ts';
import { refuseProblems } from '#electron/dispatch/problems.ts';
import { childPath } from '#electron/manifests/json.ts';
import { declaredSecrets } from '#electron/manifests/values.ts';
import type { Store } from '#electron/store/store.ts';
import { instant, quoted } from '#electron/store/values.ts';
import {
  dropSecrets,
  listSecrets,
  type SecretOwner,
  type Secrets,
} from '#electron/vault/secrets.ts';
import { OAUTH_PREFIX, type SecretState } from '#shared/contract/health.ts';
import { Refusal } from '#shared/errors.ts';
import type { ManifestHead, Problem } from '#shared/manifest.ts';
import { placesOf, secretFault, secretNames, tidySecret } from './delivery.ts';

export function secretOwner({ id, credentialAlias }: ConnectionRow): SecretOwner {
  return { kind: 'connection', id, alias: credentialAlias };
}

export function manifestHead(store: Store, connection: ConnectionRow): ManifestHead {
  return headOf(definitionById(store, connection.definitionId));
}

/** One that the manifest has ceased to declare stays on the list until it is cleared. */
export function secretStates(store: Store, connection: ConnectionRow): SecretState[] {
  const head = manifestHead(store, connection);
  const declared = declaredSecrets(head).filter((name) =>
    placesOf(head, name).some(({ optional }) => !optional),
  );
  const stored = listSecrets(store, secretOwner(connection)).filter(
    ({ name }) => !name.startsWith(OAUTH_PREFIX),
  );
  const names = new Set([...secretNames(head), ...stored.map(({ name }) => name)]);
  return Array.from(names, (name) => ({
    name,
    declared: declared.includes(name),
    setAt: instant(stored.find((entry) => entry.name === name)?.setAt ?? null),
  }));
}

/** The name that was given is not repeated: it may be the value, typed in the wrong place. */
function noSuchSecret(names: string[]): Refusal {
  const remedy =
    names.length > 0
      ? `Its secrets are ${quoted(names)}.`
      : 'Its manifest would have to declare one.';
  return new Refusal('invalid', `This connector takes no secret of that name. ${remedy}`);
}

/** The values as they will be stored, or a refusal that quotes none of them. */
export function checkSecrets(
  head: ManifestHead,
  typed: Record<string, string>,
): Map<string, string> {
  const names = secretNames(head);
  const values = new Map<string, string>();
  const problems: Problem[] = [];
  for (const [name, text] of Object.entries(typed)) {
    if (!names.includes(name)) throw noSuchSecret(names);
    const value = tidySecret(head, name, text);
    const message = secretFault(head, name, value);
    if (message) problems.push({ path: childPath('$.values', name), message });
    values.set(name, value);
  }
  refuseProblems(problems);
  return values;
}

/** Checks, stores and audits. Call it in a transaction, for a caller who may configure. */
export function storeSecrets(
  context: Context,
  secrets: Secrets,
  connection: ConnectionRow,
  typed: Record<string, string>,
): void {
  const values = checkSecrets(manifestHead(context.store, connection), typed);
  if (values.size === 0) return;
  for (const [name, value] of values) secrets.put(context, secretOwner(connection), name, value);
  resetHealth(context.store, connection.id);
  const detail = { names: [...values.keys()], alias: connection.credentialAlias };
  auditConnection(context, 'connection.setSecrets', connection, detail);
}

/** Returns whether it was set. */
export function clearSecret(context: Context, connection: ConnectionRow, name: string): boolean {
  const { store } = context;
  const names = secretStates(store, connection).map((secret) => secret.name);
  if (!names.includes(name)) throw noSuchSecret(names);
  if (dropSecrets(store, secretOwner(connection), name) === 0) return false;
  resetHealth(store, connection.id);
  const detail = { names: [name], alias: connection.credentialAlias };
  auditConnection(context, 'connection.dropSecrets', connection, detail);
  return true;
}

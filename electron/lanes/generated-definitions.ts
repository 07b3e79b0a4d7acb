import { randomBytes } from 'node:crypto';
import { audit } from '#electron/audit/record.ts';
import type { Scope } from '#electron/catalogue/connection-scope.ts';
import {
  type DefinitionScope,
  findDefinition,
  INSTALLATION_WIDE,
  isInstallationWide,
  saveDefinition,
} from '#electron/catalogue/definition-rows.ts';
import { requireRoomForDefinition } from '#electron/catalogue/registration.ts';
import { slugFor } from '#electron/catalogue/slugs.ts';
import type { Context } from '#electron/dispatch/context.ts';
import { manifestHash } from '#electron/manifests/fingerprint.ts';
import type { Store } from '#electron/store/store.ts';
import type { Manifest } from '#shared/manifest.ts';

function visibilityOf({ caller }: Context, scope: Scope): DefinitionScope {
  if (!scope.brain) return { brainId: null, accountId: scope.id };
  return caller.account.isOwner ? INSTALLATION_WIDE : { brainId: scope.id, accountId: null };
}

/** The key of a definition that says the same, and is visible to the same people. */
function findTwin(store: Store, manifest: Manifest, scope: DefinitionScope): string | undefined {
  const namesakes = store.all<{ key: string; hash: string }>(
    'SELECT key, hash FROM definitions WHERE brain_id IS ? AND account_id IS ? AND name = ?',
    scope.brainId,
    scope.accountId,
    manifest.name,
  );
  return namesakes.find(({ key, hash }) => hash === manifestHash({ ...manifest, key }))?.key;
}

function freeKey(store: Store, wanted: string, scope: DefinitionScope): string {
  const isTaken = (key: string): boolean => !!findDefinition(store, key);
  if (isInstallationWide(scope)) return slugFor(wanted, isTaken);
  // Random, so that it neither takes a key that the owner may want nor tells what others added.
  const stem = slugFor(wanted, () => false);
  for (;;) {
    const key = `${stem}-${randomBytes(3).toString('hex')}`;
    if (!isTaken(key)) return key;
  }
}

/** Finds or makes the definition for a new connection in `scope`, and returns its key. */
export function definitionFor(context: Context, scope: Scope, manifest: Manifest): string {
  const { store } = context;
  const visibility = visibilityOf(context, scope);
  const twin = findTwin(store, manifest, visibility);
  if (twin) return twin;

  if (isInstallationWide(visibility)) requireRoomForDefinition(store);
  const key = freeKey(store, manifest.key, visibility);
  const { id, hash } = saveDefinition(context, { ...manifest, key }, visibility);
  store.run('UPDATE definitions SET generated_hash = hash WHERE id = ?', id);
  // A personal one is known to the audit by its connection's id alone.
  if (scope.brain) {
    audit(context, 'definition.register', {
      brainId: visibility.brainId,
      target: key,
      detail: { hash, tools: manifest.tools.length },
    });
  }
  return key;
}

import { requireOwner } from '#electron/access/account-rows.ts';
import { audit } from '#electron/audit/record.ts';
import type { Caller } from '#electron/dispatch/caller.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import { requireRevision } from '#electron/dispatch/revisions.ts';
import { diffManifests } from '#electron/manifests/diff.ts';
import { manifestHash } from '#electron/manifests/fingerprint.ts';
import { inspectManifest, readManifest } from '#electron/manifests/inspect.ts';
import type { Store } from '#electron/store/store.ts';
import type { Approval, InspectionReport } from '#shared/contract/definitions.ts';
import type { Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import type { Manifest, Problem } from '#shared/manifest.ts';
import { misfitOf } from './configuration.ts';
import { connectionsOfDefinition } from './connection-rows.ts';
import {
  type DefinitionRow,
  findDefinition,
  findVisibleDefinition,
  headOf,
  INSTALLATION_WIDE,
  isInstallationWide,
  manifestOf,
  requireDefinition,
  saveDefinition,
} from './definition-rows.ts';
import { refreshOffer } from './offers.ts';
import { followUpdate } from './reconfiguration.ts';

interface Candidate {
  manifest: Manifest;
  warnings: Problem[];
}

export function requireRoomForDefinition(store: Store): void {
  const count = store.count(
    'SELECT count(*) FROM definitions WHERE brain_id IS NULL AND account_id IS NULL',
  );
  if (count < LIMITS.definitions) return;
  throw new Refusal(
    'capacity',
    `An installation holds at most ${LIMITS.definitions} connectors. Remove an unused one first.`,
  );
}

/** Marks each connection that no longer fits, and clears the mark of each that fits again. */
export function revalidateConnections(store: Store, definition: DefinitionRow): void {
  const head = headOf(definition);
  for (const connection of connectionsOfDefinition(store, definition.id)) {
    const misfit = misfitOf(head, connection, definition);
    store.run('UPDATE connections SET misfit = ? WHERE id = ?', misfit, connection.id);
    refreshOffer(store, connection.id);
  }
}

function outcomeOf(existing: DefinitionRow | undefined, manifest: Manifest): Approval['outcome'] {
  if (!existing) return 'created';
  return existing.enabled && existing.hash === manifestHash(manifest) ? 'unchanged' : 'updated';
}

function droppedSecrets(count: number): Problem {
  const holders = count === 1 ? 'one connection' : `${count} connections`;
  const message = `leads somewhere new, so the credentials of ${holders} were dropped; enter them again`;
  return { path: '$', message };
}

/** Approves a manifest for the whole installation, or updates the one under its key. */
export function approveManifest(context: Context, { manifest, warnings }: Candidate): Approval {
  const { store } = context;
  const { key } = manifest;
  requireOwner(context, 'register connectors');
  const existing = findDefinition(store, key);
  if (!existing) requireRoomForDefinition(store);
  else if (!isInstallationWide(existing)) {
    throw new Refusal(
      'conflict',
      `A server that a member added has the key "${key}". Use another.`,
    );
  }

  const outcome = outcomeOf(existing, manifest);
  if (outcome !== 'unchanged') {
    const emptied = existing
      ? followUpdate(context, existing.id, manifestOf(store, existing), manifest)
      : 0;
    if (emptied > 0) warnings = [...warnings, droppedSecrets(emptied)];
    const definition = saveDefinition(context, manifest, INSTALLATION_WIDE);
    revalidateConnections(store, definition);
    audit(context, outcome === 'created' ? 'definition.register' : 'definition.update', {
      target: key,
      detail: { hash: definition.hash, tools: manifest.tools.length },
    });
  }
  const misfits = store.count(
    `SELECT count(misfit) FROM connections JOIN definitions ON definitions.id = definition_id
     WHERE key = ?`,
    key,
  );
  return { key, outcome, warnings, misfits };
}

function readCandidate(context: Context, text: string): Candidate {
  requireOwner(context, 'register connectors');
  return readManifest(text);
}

function register(context: Context, input: Parsed<'definition.register'>): Approval {
  const { store, caller } = context;
  const candidate = readCandidate(context, input.text);
  const { manifest } = candidate;
  const existing = findVisibleDefinition(store, caller.account, manifest.key);
  if (existing && existing.hash !== manifestHash(manifest)) {
    throw new Refusal(
      'conflict',
      `"${manifest.key}" is approved with other content. Review the difference, then update it.`,
      { diff: diffManifests(manifestOf(store, existing), manifest), revision: existing.revision },
    );
  }
  return approveManifest(context, candidate);
}

function update(context: Context, input: Parsed<'definition.update'>): Approval {
  const candidate = readCandidate(context, input.text);
  const existing = requireDefinition(context.store, context.caller.account, candidate.manifest.key);
  requireRevision(context, existing.revision, input.revision);
  return approveManifest(context, candidate);
}

function inspect(
  { store, caller }: Context<Caller>,
  input: Parsed<'manifest.inspect'>,
): InspectionReport {
  const inspection = inspectManifest(input.text);
  if (!inspection.valid || !caller.account) return { ...inspection, approved: null };
  const manifest = inspection.manifest as Manifest;
  const existing = findVisibleDefinition(store, caller.account, manifest.key);
  const approved = existing && {
    revision: existing.revision,
    identical: existing.hash === manifestHash(manifest),
    diff: diffManifests(manifestOf(store, existing), manifest),
  };
  return { ...inspection, approved: approved ?? null };
}

export const registrationHandlers = {
  'manifest.inspect': inspect,
  'definition.register': register,
  'definition.update': update,
  'definition.import': (context, { text }) =>
    approveManifest(context, readCandidate(context, text)),
} satisfies Partial<Handlers>;

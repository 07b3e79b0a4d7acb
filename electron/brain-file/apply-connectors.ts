import { findVisibleDefinition, manifestOf } from '#electron/catalogue/definition-rows.ts';
import { approveManifest } from '#electron/catalogue/registration.ts';
import { manifestHash } from '#electron/manifests/fingerprint.ts';
import { validateManifest } from '#electron/manifests/inspect.ts';
import type { BrainChange } from '#shared/contract/brain-file.ts';
import { type Application, under } from './application.ts';
import { connectorChange } from './changes.ts';

function applyConnector(run: Application, path: string, entry: unknown): BrainChange[] {
  const { store, caller } = run.context;
  const candidate = validateManifest(entry);
  const { manifest } = candidate;
  const existing = findVisibleDefinition(store, caller.account, manifest.key);
  const before = existing && { manifest: manifestOf(store, existing), enabled: !!existing.enabled };
  // One that is the same needs no approval, and stays disabled if it is.
  const hashes = before ? [existing.hash, manifestHash(before.manifest)] : [];
  if (hashes.includes(manifestHash(manifest))) return [];

  run.notes.push(...under(path, approveManifest(run.context, candidate).warnings));
  if (before) run.note(path, `This updates "${manifest.key}" for every Brain that uses it.`);
  return connectorChange(before, manifest);
}

/** Returns what changed, since connectors are no part of the Brain's own contents. */
export function applyConnectors(run: Application): BrainChange[] {
  const changes: BrainChange[] = [];
  for (const [index, entry] of run.file.connectors.entries()) {
    const path = `$.connectors[${index}]`;
    const isSound = run.attempt(path, () => changes.push(...applyConnector(run, path, entry)));
    if (!isSound) run.markFailed('connector', entry.key);
  }
  return changes;
}

import { createHmac, randomBytes } from 'node:crypto';
import { type ConnectionRow, connectionsInScope } from '#electron/catalogue/connection-rows.ts';
import { slugFor } from '#electron/catalogue/slugs.ts';
import { filterText } from '#electron/catalogue/tool-filter.ts';
import { tidySecret } from '#electron/connect/delivery.ts';
import { manifestHead, secretOwner } from '#electron/connect/secrets.ts';
import { freeName } from '#electron/lanes/add-remote.ts';
import { canonicalJson } from '#electron/manifests/fingerprint.ts';
import { unpinnedArgument } from '#electron/manifests/packages.ts';
import { manifestWarnings } from '#electron/manifests/warnings.ts';
import type { Parts } from '#electron/parts.ts';
import { nameKey } from '#electron/store/values.ts';
import type { Blank, PlannedServer } from '#shared/contract/host-import.ts';
import { Refusal } from '#shared/errors.ts';
import { type Candidate, launchKey } from './merge.ts';
import { blanksOf, fill, show } from './slots.ts';

/** Keyed, so that an id cannot be used to test guesses at a secret. */
const ID_KEY = randomBytes(32);

export interface Planned extends Candidate {
  id: string;
  name: string;
  slug: string;
  existing: ConnectionRow | undefined;
}

/** The secrets whose whole value is in the config, by name. */
function literalsOf({ slots }: Candidate): [string, string][] {
  return slots.flatMap(({ name, isSecret, value }): [string, string][] => {
    const text = fill(value);
    return isSecret && text !== undefined ? [[name, text]] : [];
  });
}

/** Where the vault cannot tell, the launch alone decides. */
async function holdsSameSecrets(
  { vault }: Parts,
  row: ConnectionRow,
  candidate: Candidate,
): Promise<boolean> {
  const literals = literalsOf(candidate);
  if (literals.length === 0) return true;
  try {
    const secrets = await vault.open();
    return literals.every(
      ([name, text]) =>
        secrets.get(secretOwner(row), name) === tidySecret(candidate.manifest, name, text),
    );
  } catch (error) {
    if (error instanceof Refusal) return error.code === 'locked';
    throw error;
  }
}

/** Pairs each candidate with the connection that it already is. A connection counts once. */
async function recognise(
  parts: Parts,
  rows: ConnectionRow[],
  candidates: Candidate[],
): Promise<Map<Candidate, ConnectionRow>> {
  const unclaimed = new Map(rows.map((row) => [row, launchKey(manifestHead(parts.store, row))]));
  const found = new Map<Candidate, ConnectionRow>();
  // Namesakes first, or of two entries that differ only in a placeholder the wrong one may match.
  for (const namesakesOnly of [true, false]) {
    for (const candidate of candidates.filter((one) => !found.has(one))) {
      const { manifest } = candidate;
      const wanted = launchKey(manifest);
      for (const [row, key] of unclaimed) {
        if (key !== wanted || (manifest.url && row.target !== manifest.url)) continue;
        const needsName = namesakesOnly || fill(candidate.target) === undefined;
        if (needsName && row.definitionName !== manifest.name) continue;
        if (!(await holdsSameSecrets(parts, row, candidate))) continue;
        found.set(candidate, row);
        unclaimed.delete(row);
        break;
      }
    }
  }
  return found;
}

/** Gives each candidate the name and slug that it will have, whichever others are chosen. */
export async function plan(
  parts: Parts,
  brainId: string,
  candidates: Candidate[],
): Promise<Planned[]> {
  const rows = connectionsInScope(parts.store, brainId);
  const imported = await recognise(parts, rows, candidates);
  const names = new Set(rows.map(({ name }) => nameKey(name)));
  const slugs = new Set(rows.map(({ slug }) => slug));
  return candidates.map((candidate) => {
    const { manifest, slots, target, filter } = candidate;
    const existing = imported.get(candidate);
    const name = existing?.name ?? freeName(manifest.name, (wish) => names.has(nameKey(wish)));
    const slug = existing?.slug ?? slugFor(name, (wish) => slugs.has(wish));
    names.add(nameKey(name));
    slugs.add(slug);
    const content = canonicalJson({ brainId, name, slug, manifest, slots, target, filter });
    const id = createHmac('sha256', ID_KEY).update(content).digest('base64url');
    return { ...candidate, id, name, slug, existing };
  });
}

export function blanksIn({ slots, target }: Candidate): Blank[] {
  return blanksOf([...slots, { value: target, isSecret: false, isOptional: false }]);
}

function warningsOf({ manifest, slots, filter, existing, envFile }: Planned): string[] {
  const unpinned = unpinnedArgument(manifest.command ?? '', manifest.arguments);
  const ofManifest = manifestWarnings(manifest).map(({ path, message }) => {
    const word = path === `$.arguments[${unpinned}]` && manifest.arguments[unpinned ?? 0];
    return `${typeof word === 'string' ? word : 'It'} ${message}.`;
  });
  const joined = slots
    .filter(({ value }) => value.length > 1)
    .map(({ name, value }) => `${name} is stored as one value: ${show(value)}`);
  const isFiltered = filter.mode !== 'all' && !existing;
  const hidden = isFiltered
    ? [`As in its host's config, it will offer ${filterText(filter)}.`]
    : [];
  const copied = envFile
    ? [`It gets the variables of ${envFile} as they are now. That file keeps its keys.`]
    : [];
  return [...new Set([...ofManifest, ...joined, ...hidden, ...copied])];
}

/** All of a plan that may leave the service. */
export function describePlanned(server: Planned): PlannedServer {
  const { id, name, slug, origins, disabled, existing, target } = server;
  const { tools: _none, ...launch } = server.manifest;
  const moved = server.slots.filter(({ value }) => value.some(({ kind }) => kind === 'secret'));
  return {
    id,
    name,
    slug,
    origins,
    launch,
    address: show(target) || null,
    secrets: moved.map((slot) => slot.name),
    blanks: blanksIn(server),
    warnings: warningsOf(server),
    disabled,
    imported: existing ? { id: existing.id, name: existing.name } : null,
  };
}

import { canonicalJson } from '#electron/manifests/fingerprint.ts';
import type { ToolFilter } from '#shared/contract/connections.ts';
import type { Origin } from '#shared/contract/host-import.ts';
import type { ManifestHead } from '#shared/manifest.ts';
import { tighten } from '../tool-filter.ts';
import type { Draft } from './draft.ts';
import { fill, show, type Slot } from './slots.ts';

/** One server, with every entry that describes it. */
export interface Candidate extends Draft {
  origins: Origin[];
  disabled: boolean;
  /** Hides what any of its entries hides. */
  filter: ToolFilter;
  /** The file that some of its variables were read from. */
  envFile: string | null;
}

/** Equal for two manifests that start or dial the same thing, whatever they call it. */
export function launchKey(head: ManifestHead): string {
  const { transport, command, cwd, url, headers, query } = head;
  // One host may have the key that another leaves empty.
  const environment = Object.entries(head.environment ?? {}).map(([name, value]) => [
    name,
    typeof value === 'string' ? value : { ...value, optional: undefined },
  ]);
  return canonicalJson({
    transport,
    command,
    cwd,
    environment: Object.fromEntries(environment),
    url,
    headers,
    query,
    args: head.arguments,
  });
}

function isOpen({ value }: Slot): boolean {
  return value.length === 1 && fill(value) === undefined;
}

function contentOf({ value }: Slot): string {
  return fill(value) ?? canonicalJson(value);
}

/** Different keys mean different accounts. So do different placeholders, within one file. */
function mergeSlots(earlier: Candidate, later: Candidate): Slot[] | undefined {
  const isOtherFile = !earlier.origins.some((one) =>
    later.origins.some((other) => one.path === other.path && one.label === other.label),
  );
  const merged = earlier.slots.map((slot) => {
    const twin = later.slots.find(({ name }) => name === slot.name) ?? slot;
    if (contentOf(slot) === contentOf(twin) || (isOtherFile && isOpen(twin))) return slot;
    return isOtherFile && isOpen(slot) ? twin : undefined;
  });
  return merged.every((slot) => slot !== undefined) ? merged : undefined;
}

function absorb(earlier: Candidate, later: Candidate): boolean {
  const slots = mergeSlots(earlier, later);
  if (!slots) return false;
  earlier.slots = slots;
  const { environment = {} } = earlier.manifest;
  for (const [name, value] of Object.entries(later.manifest.environment ?? {})) {
    if (typeof value !== 'string' && 'optional' in value) environment[name] = value;
  }
  earlier.origins.push(...later.origins);
  earlier.disabled &&= later.disabled;
  earlier.envFile ??= later.envFile;
  earlier.filter = tighten(earlier.filter, later.filter);
  return true;
}

/** Keeps the order in which servers first appear, and the first name of each. */
export function mergeDuplicates(candidates: Candidate[]): Candidate[] {
  const byLaunch = new Map<string, Candidate[]>();
  return candidates.filter((candidate) => {
    const key = launchKey(candidate.manifest) + show(candidate.target);
    const alike = byLaunch.get(key) ?? [];
    if (alike.some((earlier) => absorb(earlier, candidate))) return false;
    byLaunch.set(key, [...alike, candidate]);
    return true;
  });
}

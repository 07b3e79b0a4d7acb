import { slugFor } from '#electron/catalogue/slugs.ts';
import type { RemoteServer } from '#electron/lanes/add-remote.ts';
import { inspectManifest, validateManifest } from '#electron/manifests/inspect.ts';
import type { Upstream } from '#electron/upstream/upstream.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import type { EntryWay, PackageDraft } from '#shared/contract/registry.ts';
import { Refusal } from '#shared/errors.ts';
import type { Manifest } from '#shared/manifest.ts';
import { draftLaunch, packageWay } from './draft.ts';
import type { Entry } from './entry.ts';
import { fillRemote, remoteWay } from './remote.ts';
import { summaryOf } from './summary.ts';

const LACKS = {
  remote: 'This entry has no such address. The owner can draft a manifest from a package.',
  package: 'This entry has no such package. Install it by its address.',
};

/** The remotes, then the packages. */
function waysOf({ remotes, packages }: Entry): EntryWay[] {
  return [...remotes.map(remoteWay), ...packages.map(packageWay)];
}

function chooseWay(entry: Entry, kind: EntryWay['kind'], wanted: number | undefined): number {
  const ways = [...waysOf(entry).entries()].filter(
    ([index, way]) => way.kind === kind && (wanted ?? index) === index,
  );
  const usable = ways.find(([, way]) => way.obstacle === null);
  if (usable) return usable[0];
  throw new Refusal('invalid', ways[0]?.[1].obstacle ?? LACKS[kind]);
}

function namesOf(entry: Entry): Pick<Manifest, 'key' | 'name' | 'description'> {
  const { title, description, publisher } = summaryOf(entry);
  return { key: slugFor(title, () => false, publisher), name: title, description };
}

export function remoteServerOf(entry: Entry, input: Parsed<'registry.install'>): RemoteServer {
  const { brain, personal, name, environment } = input;
  const remote = entry.remotes[chooseWay(entry, 'remote', input.way)]!;
  const { address, secrets } = fillRemote(remote, input.values, input.oauth);
  const { manifest } = validateManifest({ ...namesOf(entry), ...address });
  const fields = { brain, personal, name, environment, description: manifest.description };
  return { ...fields, manifest, secrets, approve: 'firstListing' };
}

export async function draftOf(
  upstream: Upstream,
  entry: Entry,
  way: number | undefined,
): Promise<PackageDraft> {
  const item = entry.packages[chooseWay(entry, 'package', way) - entry.remotes.length]!;
  const { notes, ...launch } = draftLaunch(item);
  const command = await upstream.resolveCommand(launch.command ?? '');
  const manifest = { ...namesOf(entry), ...launch, command, tools: [] };
  const text = JSON.stringify(manifest, null, 2);
  const faults = inspectManifest(text).problems.map(
    ({ path, message }) => `Mend this before importing: ${path} ${message}.`,
  );
  return { text, notes: [...notes, ...faults] };
}

export function describeEntry(entry: Entry): Output<'registry.entry'> {
  return { server: summaryOf(entry), ways: waysOf(entry) };
}

import { hash } from 'node:crypto';
import { isAbsolute, resolve } from 'node:path';
import { findActiveDevice } from '#electron/access/devices.ts';
import { readDeviceToken } from '#electron/folder/device-tokens.ts';
import type { Context } from '#electron/dispatch/context.ts';
import { isObject } from '#electron/manifests/json.ts';
import { nameKey, quoted } from '#electron/store/values.ts';
import { countSecrets, type Secrets } from '#electron/vault/secrets.ts';
import type { ConnectPreview } from '#shared/contract/hosts.ts';
import type { Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { countPlaintextKeys } from './describe.ts';
import { editBytes, EDITORS } from './edit.ts';
import type { HostEntry } from './entry.ts';
import { readBytes, textOf } from './files.ts';
import { firstFree } from './first-free.ts';
import { HOSTS, type KnownHost } from './known.ts';
import { bridgeLaunch } from './launch.ts';
import { allLinks, findLink, type LinkRow } from './link-rows.ts';
import { filesOfHost, usualFile } from './locate.ts';
import { type Offer, resolveOffer } from './offer.ts';
import { ownPaths } from './own-entries.ts';
import { inProject, projectOf } from './project.ts';
import { resemblesServer } from './read-entry.ts';
import { readHostConfig } from './read.ts';
import { findReplaceable } from './replaceable.ts';
import { parseDocument, valueAt } from './syntax.ts';

export interface HostContext extends Context {
  /** The data folder. */
  home: string;
  /** For comparing the entries' keys. Null while the vault is locked, or holds nothing. */
  secrets: Secrets | null;
}

/** All that Connect would do. Making it changes nothing. */
export interface Plan {
  preview: ConnectPreview;
  offer: Offer;
  /** The file's earlier link, which this one takes over from. */
  earlier: LinkRow | undefined;
  before: Buffer | null;
  after: Buffer;
}

export function stampOf(bytes: Buffer | null): string {
  return bytes ? hash('sha256', bytes) : 'missing';
}

/** The file that was named; or else the one connected file that `counts`, or the host's first. */
export function chooseFile(
  { store }: Context,
  { host, file }: Parsed<'host.disconnect'>,
  counts: (file: string) => boolean = () => true,
): string {
  if (file !== undefined) {
    if (isAbsolute(file)) return resolve(file);
    throw new Refusal('invalid', 'file: must be an absolute path');
  }
  const linked = allLinks(store)
    .flatMap((link) => (link.host === host ? link.file : []))
    .filter(counts);
  if (linked.length <= 1) return linked[0] ?? filesOfHost(host)[0]?.file ?? usualFile(host);
  const message = `${HOSTS[host].name} is connected in several files. Name one with --file.`;
  throw new Refusal('conflict', message, { names: linked });
}

function entryPath(host: KnownHost, document: unknown, removed: string[][]): string[] {
  const inUse = host.sections.findLast((keys) => {
    const servers = valueAt(document, keys);
    return isObject(servers) && !resemblesServer(servers);
  });
  const section = inUse ?? host.sections[0];
  const isTaken = (name: string): boolean =>
    valueAt(document, [...section, name]) !== undefined &&
    !removed.some((path) => path.join() === [...section, name].join());
  return [...section, firstFree('braincat', isTaken)];
}

/** By id, so that renaming breaks nothing. The device's limit names the Brain. */
function bridgeOptions({ kind, id, environmentId }: Offer, device: string): string[] {
  const environment = environmentId ? ['--environment', environmentId] : [];
  return [`--${kind}`, id, ...environment, '--device', device];
}

/** For the entries that a person would expect to see replaced. */
function whyTheyStay(
  { store, secrets }: HostContext,
  staying: HostEntry[],
  offer: Offer,
): string[] {
  if (!secrets && countSecrets(store) > 0 && countPlaintextKeys(staying) > 0) {
    return ['The vault is locked, so entries that hold keys cannot be compared, and stay.'];
  }
  const names = new Set(offer.connections.map(({ name }) => nameKey(name)));
  const namesakes = staying.filter(({ name }) => names.has(nameKey(name))).map(({ id }) => id);
  if (namesakes.length === 0) return [];
  return [
    `Left in the file, with settings or keys that cannot be read or are not those of the connection of the same name: ${quoted(namesakes)}.`,
  ];
}

export function makePlan(context: HostContext, input: Parsed<'host.connect'>): Plan {
  const { store, home } = context;
  const host = HOSTS[input.host];
  const offer = resolveOffer(context, input);
  // A project's file is written only when it is named.
  const ownFiles = filesOfHost(input.host).map((own) => own.file);
  const file = chooseFile(context, input, (linked) => ownFiles.includes(linked));
  const before = readBytes(file);
  const stamp = stampOf(before);
  if (input.stamp !== undefined && input.stamp !== stamp) {
    throw new Refusal('stale', `${file} has changed since the preview. Review it again.`);
  }
  const config = readHostConfig(textOf(before), file);
  const unknown = input.replace.find((id) => !config.entries.some((entry) => entry.id === id));
  if (unknown !== undefined) {
    throw new Refusal('not_found', `${file} has no server "${unknown}". Check the name.`);
  }

  const earlier = findLink(store, file);
  const device = firstFree(input.host, (name) => {
    const active = findActiveDevice(context, name);
    if (name === earlier?.device) return active !== undefined && active.id !== earlier.deviceId;
    return active !== undefined || readDeviceToken(home, name) !== null;
  });
  const replaced = config.entries.filter(({ id }) => input.replace.includes(id));
  const remove = [...ownPaths(config), ...replaced.map(({ path }) => path)];
  const path = entryPath(host, parseDocument(textOf(before), file), remove);
  const entry = host.entry(bridgeLaunch(home, bridgeOptions(offer, device)));
  const warnings = [...offer.warnings];
  if (ownPaths(config).length > 0)
    warnings.push('It replaces the "braincat mcp" entry that is there.');
  const project = projectOf(file);
  const entries = config.entries.map((written) => inProject(written, project));
  const replaceable = findReplaceable(context, { file, entries }, offer.connections, input.replace);
  const staying = entries.filter(({ id }) => !replaceable.some((other) => other.id === id));
  warnings.push(...whyTheyStay(context, staying, offer));

  const preview = {
    host: input.host,
    name: host.name,
    file,
    exists: before !== null,
    entry: EDITORS[host.syntax].add('', path, entry, '\n').trimEnd(),
    device,
    replaceable,
    warnings,
    stamp,
  };
  const after = editBytes({ file, bytes: before }, host.syntax, { remove, add: { path, entry } });
  return { preview, offer, earlier, before, after };
}

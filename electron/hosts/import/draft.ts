import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { slugFor } from '#electron/catalogue/slugs.ts';
import { validateManifest } from '#electron/manifests/inspect.ts';
import { type Channel, labelAt } from '#electron/manifests/values.ts';
import type { Upstream } from '#electron/upstream/upstream.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import type { JsonObject, Manifest, ManifestValue } from '#shared/manifest.ts';
import type { HostEntry, Value } from '../entry.ts';
import { splitAddress } from './address.ts';
import { fill, settle, show, type Slot, Slots } from './slots.ts';

/** An entry of a host's config as a connector. Its slots hold secrets. */
export interface Draft {
  manifest: Manifest;
  slots: Slot[];
  /** Empty for a program. */
  target: Value;
}

/** These fetch what they run, so the folder matters only to a relative argument. */
const PACKAGE_RUNNER = /(?:^|[\\/])(?:npx|bunx|uvx|docker)(?:\.\w+)?$/i;

function plainText(written: Value, what: string): string {
  const value = settle(written);
  if (value.every(({ kind }) => kind === 'text')) return show(value);
  throw new Refusal('invalid', `Its ${what} is ${show(value)}. Write it out in full.`);
}

/** Where a program has to start, if that matters to it. Throws if that cannot be told. */
export function folderOf({ cwd, project, args }: HostEntry, command: string): string | undefined {
  if (!cwd) {
    const isAnywhere =
      PACKAGE_RUNNER.test(command) && !args.some((word) => show(word).startsWith('.'));
    return isAnywhere ? undefined : (project ?? undefined);
  }
  const folder = plainText(cwd, 'working folder').replace(/^~(?=$|[\\/])/, homedir);
  if (isAbsolute(folder)) return folder;
  if (project) return resolve(project, folder);
  throw new Refusal('invalid', 'Its working folder is relative. Give the full path.');
}

function referAll(
  slots: Slots,
  channel: Channel,
  pairs: [string, Value][],
): Record<string, ManifestValue> | undefined {
  if (pairs.length === 0) return undefined;
  return Object.fromEntries(
    pairs.map(([name, value]) => [name, slots.refer(channel, name, value)]),
  );
}

async function programFields(
  upstream: Upstream,
  entry: HostEntry,
  slots: Slots,
): Promise<JsonObject> {
  const command = plainText(entry.command ?? [], 'command');
  const cwd = folderOf(entry, command);
  const words = entry.args.map(show);
  // By name, so that hosts which list them in another order come to the same slots.
  const variables = entry.env.toSorted(([one], [other]) => one.localeCompare(other));
  return {
    command: await upstream.resolveCommand(command, cwd),
    cwd,
    environment: referAll(slots, 'environment', variables),
    arguments: entry.args.map((value, at) => slots.refer('arguments', labelAt(words, at), value)),
  };
}

function settingsSchema(slots: Slot[]): JsonObject {
  const settings = slots.filter(({ isSecret }) => !isSecret);
  const required = settings.filter(({ isOptional }) => !isOptional).map(({ name }) => name);
  return {
    type: 'object',
    properties: Object.fromEntries(settings.map(({ name }) => [name, { type: 'string' }])),
    required: required.length > 0 ? required : undefined,
    additionalProperties: false,
  };
}

/** Throws the reason why an entry cannot be imported. */
export async function draftOf(upstream: Upstream, entry: HostEntry): Promise<Draft> {
  const slots = new Slots();
  const address = entry.url && splitAddress(entry.url);
  const fields = address
    ? {
        url: fill(address.target),
        headers: referAll(slots, 'headers', entry.headers),
        query: referAll(slots, 'query', address.query),
      }
    : await programFields(upstream, entry, slots);
  const name = entry.name.trim().normalize('NFC').slice(0, LIMITS.nameCharacters).toWellFormed();
  const { manifest } = validateManifest({
    key: slugFor(name, () => false),
    name: name.trim(),
    transport: entry.transport,
    ...fields,
    configuration_schema: settingsSchema(slots.all),
  });
  return { manifest, slots: slots.all, target: address?.target ?? [] };
}

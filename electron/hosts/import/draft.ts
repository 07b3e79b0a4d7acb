import { slugFor } from '#electron/catalogue/slugs.ts';
import { validateManifest } from '#electron/manifests/inspect.ts';
import { type Channel, labelAt } from '#electron/manifests/values.ts';
import type { Upstream } from '#electron/upstream/upstream.ts';
import { LIMITS } from '#shared/limits.ts';
import type { JsonObject, Manifest, ManifestValue } from '#shared/manifest.ts';
import type { HostEntry, Value } from '../entry.ts';
import { splitAddress } from './address.ts';
import { folderOf, plainText } from './paths.ts';
import { fill, show, type Slot, Slots } from './slots.ts';

/** An entry of a host's config as a connector. Its slots hold secrets. */
export interface Draft {
  manifest: Manifest;
  slots: Slot[];
  /** Empty for a program. */
  target: Value;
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

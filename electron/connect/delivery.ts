import { member } from '#electron/manifests/json.ts';
import {
  declaredSecrets,
  deliveryFault,
  placedValues,
  type Channel,
} from '#electron/manifests/values.ts';
import type { HttpEndpoint, StdioEndpoint } from '#electron/upstream/endpoint.ts';
import { BEARER, SECRET_CHARACTERS } from '#shared/contract/health.ts';
import type { JsonObject, ManifestHead, ManifestValue } from '#shared/manifest.ts';

/** What a connection has for a manifest's references. */
export interface Values {
  settings: JsonObject;
  secrets: Map<string, string>;
}

const BEARER_SCHEME = /^bearer(?:\s+|$)/i;

function takesPlainBearer(head: ManifestHead): boolean {
  return head.transport !== 'stdio' && !declaredSecrets(head).includes(BEARER);
}

/** The secrets that a connection of this manifest can be given. */
export function secretNames(head: ManifestHead): string[] {
  return [...declaredSecrets(head), ...(takesPlainBearer(head) ? [BEARER] : [])];
}

interface Place {
  channel: Channel;
  prefix: string;
  optional?: true;
}

export function placesOf(head: ManifestHead, name: string): Place[] {
  if (name === BEARER && takesPlainBearer(head)) return [{ channel: 'headers', prefix: 'Bearer ' }];
  return placedValues(head).flatMap(({ channel, value }) =>
    typeof value !== 'string' && 'secret' in value && value.secret === name
      ? [{ channel, prefix: value.prefix ?? '', optional: value.optional }]
      : [],
  );
}

/** Takes off what comes along in a paste: white space, and a scheme that is added anyway. */
export function tidySecret(head: ManifestHead, name: string, typed: string): string {
  const addsScheme = placesOf(head, name).some(({ prefix }) => /bearer $/i.test(prefix));
  return addsScheme ? typed.trim().replace(BEARER_SCHEME, '') : typed.trim();
}

/** Why a value cannot be delivered, if it cannot. It never quotes the value. */
export function secretFault(head: ManifestHead, name: string, value: string): string | undefined {
  if (value === '') return 'must not be empty';
  if (value.length > SECRET_CHARACTERS) {
    return `is longer than the limit of ${SECRET_CHARACTERS} characters`;
  }
  for (const { channel, prefix } of placesOf(head, name)) {
    if (channel === 'arguments' && prefix === '' && value.startsWith('-')) {
      return 'must not start with "-", which the program would take for an option';
    }
    const fault = deliveryFault(channel, value);
    if (fault) return fault;
  }
  return undefined;
}

function settingText(head: ManifestHead, settings: JsonObject, name: string): string | undefined {
  const schema = member(member(head.configuration_schema, 'properties'), name);
  const value = member(settings, name) ?? member(schema, 'default');
  const isScalar =
    typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
  return isScalar ? String(value) : undefined;
}

/** A reference to something that is not set comes to nothing. */
function fill(head: ManifestHead, values: Values, value: ManifestValue): string[] {
  if (typeof value === 'string') return [value];
  const text =
    'secret' in value
      ? values.secrets.get(value.secret)
      : settingText(head, values.settings, value.setting);
  return text === undefined ? [] : [`${value.prefix ?? ''}${text}`];
}

function fillMap(
  head: ManifestHead,
  values: Values,
  channel: Exclude<Channel, 'arguments'>,
): [string, string][] {
  return Object.entries(head[channel] ?? {}).flatMap(([name, value]) =>
    fill(head, values, value).map((text): [string, string] => [name, text]),
  );
}

/** A server that is sent "Basic abc" may print "abc" alone. */
function toRedact({ secrets }: Values): string[] {
  return [...secrets.values()].flatMap((secret) => {
    const bare = secret.replace(/^(?:basic|bearer|token)\s+/i, '');
    return bare === secret ? [secret] : [secret, bare];
  });
}

export function programEndpoint(head: ManifestHead, values: Values): StdioEndpoint {
  return {
    transport: 'stdio',
    command: head.command ?? '',
    arguments: head.arguments.flatMap((value) => fill(head, values, value)),
    cwd: head.cwd,
    environment: Object.fromEntries(fillMap(head, values, 'environment')),
    secrets: toRedact(values),
  };
}

export function remoteEndpoint(
  head: ManifestHead,
  values: Values,
  address: Pick<HttpEndpoint, 'transport' | 'url' | 'publicOnly'>,
): HttpEndpoint {
  const url = new URL(address.url);
  for (const [name, text] of fillMap(head, values, 'query')) url.searchParams.set(name, text);
  let headers = fillMap(head, values, 'headers');
  const bearer = values.secrets.get(BEARER);
  if (bearer && takesPlainBearer(head)) {
    headers = headers.filter(([name]) => name.toLowerCase() !== 'authorization');
    headers.push(['Authorization', `Bearer ${bearer}`]);
  }
  return {
    ...address,
    url: url.href,
    headers: Object.fromEntries(headers),
    secrets: toRedact(values),
  };
}

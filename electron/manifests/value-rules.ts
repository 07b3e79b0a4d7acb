import type { JsonObject } from '#shared/manifest.ts';
import { childPath, children, isObject, member } from './json.ts';
import type { Problems } from './problems.ts';
import { looksLikeSecret } from './secrets.ts';
import { unknownFields } from './spelling.ts';
import { type Channel, deliveryFault, labelAt, sendsCredential } from './values.ts';

export const HOLDS_SECRET =
  'looks like a credential, and a manifest holds none; refer to one with {"secret": "NAME"}';

const SECRET_NAME = /^\w[\w.-]{0,127}$/;
const VARIABLE_NAME = /^[A-Za-z_][\w.-]*$/;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const TRANSPORT_HEADER =
  /^(?:host|connection|upgrade|transfer-encoding|content-length|mcp-(?:session-id|protocol-version|method|name|param-.*))$/i;

/** Checks `arguments`, or one of the three maps of values. */
export function* channelProblems(channel: Channel, manifest: JsonObject): Problems {
  const values = manifest[channel];
  const root = `$.${channel}`;
  const isList = channel === 'arguments';
  if (isList ? !Array.isArray(values) : !isObject(values)) {
    yield { path: root, message: isList ? 'must be a list' : 'must be an object' };
    return;
  }
  const earlier = new Set<string>();
  for (const [key, value] of children(values)) {
    const path = childPath(root, key);
    if (typeof key === 'string') {
      const message = nameFault(channel, key, earlier);
      if (message) yield { path, message };
      earlier.add(key.toLowerCase());
    }
    if (typeof value === 'string') {
      yield* literalProblems(channel, labelAt(values, key), value, path);
    } else {
      yield* referenceProblems(channel, value, path, manifest.configuration_schema);
    }
  }
}

function nameFault(channel: Channel, name: string, earlier: Set<string>): string | undefined {
  if (looksLikeSecret(name)) return HOLDS_SECRET;
  if (channel === 'environment' && !VARIABLE_NAME.test(name)) return 'is not a variable name';
  if (channel === 'headers') {
    if (!HEADER_NAME.test(name)) return 'is not a header name';
    if (TRANSPORT_HEADER.test(name)) return 'is set by the transport; remove it';
    if (earlier.has(name.toLowerCase())) return 'is given twice, since headers ignore case';
  }
  return name === '' ? 'needs a name' : deliveryFault(channel, name);
}

function* literalProblems(channel: Channel, label: string, text: string, path: string): Problems {
  const isSecret = sendsCredential(channel, label, text);
  const message = isSecret ? HOLDS_SECRET : deliveryFault(channel, text);
  if (message) yield { path, message };
}

function* referenceProblems(
  channel: Channel,
  value: unknown,
  path: string,
  configurationSchema: unknown,
): Problems {
  if (!isObject(value) || (value.setting === undefined) === (value.secret === undefined)) {
    yield { path, message: 'must be a string in quotes, {"setting": NAME} or {"secret": NAME}' };
    return;
  }
  yield* unknownFields(value, path, ['setting', 'secret', 'prefix', 'optional']);
  const { setting, secret, prefix = '', optional } = value;
  const mayBeOptional = channel !== 'arguments' && secret !== undefined;
  if (optional !== undefined && (optional !== true || !mayBeOptional)) {
    yield {
      path: `${path}.optional`,
      message: 'can only be true, for a secret that is no argument',
    };
  }
  if (typeof prefix === 'string') yield* literalProblems(channel, '', prefix, `${path}.prefix`);
  else yield { path: `${path}.prefix`, message: 'must be a string' };

  if (secret === undefined) {
    const declared = member(configurationSchema, 'properties');
    if (typeof setting !== 'string' || member(declared, setting) === undefined) {
      yield { path: `${path}.setting`, message: 'must name a property of configuration_schema' };
    } else if (looksLikeSecret(setting)) {
      yield { path: `${path}.setting`, message: HOLDS_SECRET };
    }
  } else if (typeof secret !== 'string' || !SECRET_NAME.test(secret) || looksLikeSecret(secret)) {
    const message =
      'must be a name of up to 128 letters, digits and . _ -, never the secret itself';
    yield { path: `${path}.secret`, message };
  }
}

import { name as displayName } from '#shared/contract/fields.ts';
import { LIMITS } from '#shared/limits.ts';
import { type JsonObject, PLACEMENTS, TRANSPORTS } from '#shared/manifest.ts';
import { childPath, isObject, member, textProblems } from './json.ts';
import { type Problems, stringProblems } from './problems.ts';
import { objectSchemaProblems } from './schema-rules.ts';
import { isNamedCredential, looksLikeSecret } from './secrets.ts';
import { subschemas } from './subschemas.ts';
import { addressFaults } from './target.ts';
import { channelProblems, HOLDS_SECRET } from './value-rules.ts';

type Rule = (value: unknown, path: string, manifest: JsonObject) => Problems;

const KEY = /^[A-Za-z0-9][\w.-]*$/;
const ABSOLUTE_PATH = /^(?:\/|[A-Za-z]:[\\/]|\\\\)\P{Cc}*$/u;

/** The rule of each field but `tools`, in the order in which a manifest is written. */
export const HEAD_RULES: Record<string, Rule> = {
  key: keyProblems,
  name: nameProblems,
  description: (value, path) => plainProblems(value, path, LIMITS.descriptionCharacters),
  transport: (value, path) => choiceProblems(value, path, TRANSPORTS),
  command: commandProblems,
  arguments: argumentsProblems,
  cwd: only('stdio', absolutePathProblems),
  environment: only('stdio', (_value, _path, all) => channelProblems('environment', all)),
  url: only('HTTP', urlProblems),
  headers: only('HTTP', (_value, _path, all) => channelProblems('headers', all)),
  query: only('HTTP', (_value, _path, all) => channelProblems('query', all)),
  oauth: only('HTTP', switchProblems),
  placements: placementsProblems,
  credential_aliases: (value, path) => setProblems(value, path, nameProblems),
  configuration_schema: configurationProblems,
};

/** Undefined when the transport is itself at fault, so that it causes no further problems. */
function familyOf({ transport }: JsonObject): 'stdio' | 'HTTP' | undefined {
  if (!TRANSPORTS.some((known) => known === transport)) return undefined;
  return transport === 'stdio' ? 'stdio' : 'HTTP';
}

/** An optional field of one family of transports. */
function only(family: 'stdio' | 'HTTP', rule: Rule): Rule {
  return function* (value, path, manifest) {
    if (value === undefined) return;
    if ((familyOf(manifest) ?? family) === family) yield* rule(value, path, manifest);
    else yield { path, message: `is only for ${family} servers; remove it` };
  };
}

function* markerProblems(value: unknown, path: string): Problems {
  yield* textProblems(value, path, (text) => (looksLikeSecret(text) ? HOLDS_SECRET : undefined));
}

function* plainProblems(value: unknown, path: string, limit: number): Problems {
  yield* stringProblems(value, path, limit);
  if (typeof value === 'string') yield* markerProblems(value, path);
}

function* keyProblems(key: unknown, path: string): Problems {
  yield* plainProblems(key, path, LIMITS.nameCharacters);
  if (typeof key === 'string' && !KEY.test(key)) {
    yield { path, message: 'must start with a letter or digit, and hold only those and . _ -' };
  }
}

function* nameProblems(name: unknown, path: string): Problems {
  yield* plainProblems(name, path, Infinity);
  if (typeof name !== 'string') return;
  for (const { message } of displayName.safeParse(name).error?.issues ?? []) {
    yield { path, message };
  }
}

function* choiceProblems(value: unknown, path: string, choices: readonly unknown[]): Problems {
  if (!choices.includes(value)) yield { path, message: `must be one of ${choices.join(', ')}` };
}

function* switchProblems(value: unknown, path: string): Problems {
  if (typeof value !== 'boolean') yield { path, message: 'must be true or false' };
}

function* absolutePathProblems(value: unknown, path: string): Problems {
  if (typeof value === 'string' && ABSOLUTE_PATH.test(value)) {
    yield* plainProblems(value, path, 4096);
  } else {
    yield { path, message: 'must be an absolute path; PATH, ~ and variables are not looked up' };
  }
}

function* commandProblems(command: unknown, path: string, manifest: JsonObject): Problems {
  if (command === null && familyOf(manifest) !== 'stdio') return;
  if (familyOf(manifest) === 'HTTP') yield { path, message: 'must be null for an HTTP server' };
  else yield* absolutePathProblems(command, path);
}

function* argumentsProblems(value: unknown, path: string, manifest: JsonObject): Problems {
  if (familyOf(manifest) === 'HTTP' && Array.isArray(value) && value.length > 0) {
    yield { path, message: 'must be empty for an HTTP server' };
  } else {
    yield* channelProblems('arguments', manifest);
  }
}

function* urlProblems(url: unknown, path: string): Problems {
  const faults = typeof url === 'string' ? addressFaults(url) : ['must be a string'];
  for (const message of faults) yield { path, message };
}

function* setProblems(
  items: unknown,
  path: string,
  itemProblems: (item: unknown, path: string) => Problems,
): Problems {
  if (!Array.isArray(items)) {
    yield { path, message: 'must be a list' };
    return;
  }
  const earlier = new Set<unknown>();
  for (const [index, item] of items.entries()) {
    if (earlier.has(item)) yield { path: childPath(path, index), message: 'is listed twice' };
    else yield* itemProblems(item, childPath(path, index));
    earlier.add(item);
  }
}

function* placementsProblems(value: unknown, path: string): Problems {
  if (Array.isArray(value) && value.length === 0) yield { path, message: 'must not be empty' };
  yield* setProblems(value, path, (item, at) => choiceProblems(item, at, PLACEMENTS));
}

function* configurationProblems(schema: unknown, path: string): Problems {
  yield* objectSchemaProblems(schema, path);
  if (!isObject(schema)) return;
  if (schema.additionalProperties !== false) {
    const message = 'must be false, so that only declared settings are accepted';
    yield { path: `${path}.additionalProperties`, message };
  }
  yield* markerProblems(schema, path);
  for (const part of subschemas(schema, path)) {
    if (!isObject(part.schema.properties)) continue;
    for (const [name, property] of Object.entries(part.schema.properties)) {
      const given = ['default', 'const', 'examples'].flatMap((key) => member(property, key));
      if (!given.some((value) => isNamedCredential(name, value))) continue;
      yield { path: childPath(`${part.path}.properties`, name), message: HOLDS_SECRET };
    }
  }
}

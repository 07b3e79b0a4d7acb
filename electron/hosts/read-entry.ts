import { isObject, member } from '#electron/manifests/json.ts';
import { isCredentialKey } from '#electron/manifests/secrets.ts';
import type { JsonObject, Transport } from '#shared/manifest.ts';
import { programName, splitCommand, startsBridge } from './command-line.ts';
import type { HostEntry, Value } from './entry.ts';
import { type Passwords, readArguments, readCredential, readNamed, readText } from './values.ts';

export type Server = Pick<
  HostEntry,
  'transport' | 'command' | 'args' | 'cwd' | 'env' | 'url' | 'headers'
>;
type Pair = [name: string, text: string];

/** Its message is the reason, and quotes nothing of the entry. */
export class Unusable extends Error {}

const MOST_CHARACTERS = 32_000;
const MOST_ITEMS = 500;
const URL_FIELDS = ['httpUrl', 'serverUrl', 'url'];
/** By the letters of the `type`. Null leaves it to the address. */
const TYPES = new Map<string, Transport | null>([
  ['', null],
  ['remote', null],
  ['stdio', 'stdio'],
  ['local', 'stdio'],
  ['http', 'streamable_http'],
  ['streamablehttp', 'streamable_http'],
  ['sse', 'sse'],
]);

export function resemblesServer(value: unknown): boolean {
  const fields = [...URL_FIELDS, 'command'].map((field) => member(value, field));
  const nested = member(member(value, 'command'), 'path');
  return [...fields, nested].some((field) => typeof field === 'string' || Array.isArray(field));
}

export function textOf(value: unknown, field: string): string {
  if (typeof value === 'object' || value === undefined) {
    throw new Unusable(`Its "${field}" holds something other than text.`);
  }
  const text = String(value as string);
  if (text.length <= MOST_CHARACTERS) return text;
  throw new Unusable(`Its "${field}" is longer than ${MOST_CHARACTERS} characters.`);
}

export function listOf(entry: unknown, field: string): unknown[] {
  const value = member(entry, field) ?? [];
  if (Array.isArray(value) && value.length <= MOST_ITEMS) return value;
  throw new Unusable(`Its "${field}" must be a list of at most ${MOST_ITEMS} items.`);
}

function pairsOf(entry: unknown, ...fields: string[]): Pair[] {
  return fields.flatMap((field) => {
    const value = member(entry, field) ?? {};
    if (!isObject(value) || Object.keys(value).length > MOST_ITEMS) {
      throw new Unusable(`Its "${field}" must be an object of at most ${MOST_ITEMS} names.`);
    }
    const given = Object.entries(value).filter(([, text]) => text !== null);
    return given.map(([name, text]): Pair => [textOf(name, field), textOf(text, field)]);
  });
}

function readPairs(pairs: Pair[], passwords: Passwords): [string, Value][] {
  if (pairs.some(([name]) => !/^[^\s=:]{1,200}$/.test(name))) {
    throw new Unusable('The name of a variable or header is empty, or holds a space, = or :.');
  }
  return pairs.map(([name, text]) => [name, readNamed(name, text, passwords)]);
}

function remote(address: string, type: Transport | null, passwords: Passwords): Server {
  const text = address.trim();
  const filled = text.replace(/\$?\{[^{}]{1,2000}\}/g, '1');
  const isHttp = /^https?:\/\//i.test(filled) && URL.canParse(filled);
  if (!isHttp && !/^(?:\$|\{env:)/.test(text)) {
    throw new Unusable('Its address is not a URL that starts with https:// or http://.');
  }
  const transport = type ?? (/\/sse\/?(?:$|[?#])/.test(text) ? 'sse' : 'streamable_http');
  const url = readText('url', text, passwords);
  return { transport, command: null, args: [], cwd: null, env: [], url, headers: [] };
}

/** The server behind `mcp-remote`, which fills its headers in from the entry's own variables. */
function unwrap(line: string[], env: Pair[], passwords: Passwords): Server | null {
  const at = line.findIndex((word) => /^mcp-remote(?:@.*)?$/.test(programName(word)));
  const variables = new Map(env);
  const fill = (text: string): string =>
    text.replace(/\$\{(\w+)\}/g, (found, name: string) => variables.get(name) ?? found);
  const rest = line.slice(at + 1).flatMap((word) => word.split(/(?<=^--[a-z]+)=/));
  const address = rest.map(fill).find((word) => /^(?:https?:\/\/|\$\{)/i.test(word));
  if (at < 0 || address === undefined) return null;

  const after = (flag: string): string[] => rest.filter((_, index) => rest[index - 1] === flag);
  const [strategy] = after('--transport');
  const type = TYPES.get(strategy?.split('-')[0] ?? '') ?? null;
  const headers = after('--header').map((header): [string, Value] => {
    const [, name, text = ''] = /^([\w-]{1,200}) ?:(.*)$/s.exec(header) ?? [];
    if (!name) throw new Unusable('A --header of mcp-remote is not of the form "Name: value".');
    const read = isCredentialKey(/\$\{(\w+)\}/.exec(text)?.[1] ?? '') ? readCredential : readNamed;
    return [name, read(name, textOf(fill(text), 'env').trim(), passwords)];
  });
  return { ...remote(textOf(address, 'args'), type === 'stdio' ? null : type, passwords), headers };
}

function commandLine(entry: unknown, field: string): string[] {
  const command = member(entry, field);
  const args = listOf(entry, 'args').map((arg) => textOf(arg, 'args'));
  if (Array.isArray(command)) {
    return [...listOf(entry, field).map((word) => textOf(word, field)), ...args];
  }
  const line = textOf(command, field).trim();
  try {
    return [...splitCommand(line), ...args];
  } catch {
    throw new Unusable('Its command has a quote that is not closed.');
  }
}

function program(entry: JsonObject, passwords: Passwords): Server | 'own' {
  // Zed once kept all of it under `command`.
  const holder = isObject(entry.command) ? entry.command : entry;
  const line = commandLine(holder, holder === entry ? 'command' : 'path');
  const env = pairsOf(holder, 'env', 'environment');
  while (/^\w+=/.test(line[0] ?? '')) env.push(line.shift()?.split(/(?<=^\w+)=/) as Pair);
  for (const passed of listOf(entry, 'env_vars')) {
    const name = textOf(member(passed, 'name') ?? passed, 'env_vars');
    env.push([name, `\${${name}}`]);
  }
  const [command, ...args] = line;
  if (!command) throw new Unusable('Its command is empty.');
  if (startsBridge(line)) return 'own';
  return (
    unwrap(line, env, passwords) ?? {
      transport: 'stdio',
      command: readText('command', command, passwords),
      args: readArguments(args, passwords),
      cwd: entry.cwd ? readText('cwd', textOf(entry.cwd, 'cwd'), passwords) : null,
      env: readPairs(env, passwords),
      url: null,
      headers: [],
    }
  );
}

/** Codex names the variables that fill its headers in fields of their own. */
function headersOf(entry: JsonObject): Pair[] {
  const headers = pairsOf(entry, 'headers', 'http_headers');
  for (const [name, variable] of pairsOf(entry, 'env_http_headers')) {
    headers.push([name, `\${${variable}}`]);
  }
  if (entry.bearer_token_env_var) {
    const variable = textOf(entry.bearer_token_env_var, 'bearer_token_env_var');
    headers.push(['Authorization', /^\w+$/.test(variable) ? `Bearer \${${variable}}` : variable]);
  }
  return headers;
}

/** Reads one entry in any host's shape. Throws `Unusable`. */
export function readServer(entry: unknown, passwords: Passwords): Server | 'own' {
  if (!isObject(entry)) throw new Unusable('It is not an object.');
  const spelled = textOf(entry.type ?? entry.transportType ?? '', 'type');
  const type = TYPES.get(spelled.toLowerCase().replace(/[-_ ]/g, ''));
  if (type === undefined) {
    throw new Unusable('Its transport is not supported: only stdio, Streamable HTTP and SSE are.');
  }
  const field = URL_FIELDS.find((name) => entry[name]);
  if (entry.command && (type === 'stdio' || !field)) return program(entry, passwords);
  if (!field) throw new Unusable('It has no "command" and no "url".');
  const declared = field === 'httpUrl' ? 'streamable_http' : type;
  const address = textOf(entry[field], field);
  const server = remote(address, declared === 'stdio' ? null : declared, passwords);
  return { ...server, headers: readPairs(headersOf(entry), passwords) };
}

import { isObject, member } from '#electron/manifests/json.ts';
import { isCredentialKey } from '#electron/manifests/secrets.ts';
import type { JsonObject, Transport } from '#shared/manifest.ts';
import { programName, splitCommand, startsBridge } from './command-line.ts';
import type { HostEntry, OwnEntry, Value } from './entry.ts';
import { asText, listOf, type Pair, pairsOf, textsOf, Unusable } from './fields.ts';
import { hiding } from './tool-filter.ts';
import { type Passwords, readArguments, readCredential, readNamed, readText } from './values.ts';

export type Server = Pick<
  HostEntry,
  'transport' | 'command' | 'args' | 'cwd' | 'env' | 'envFile' | 'url' | 'headers' | 'filter'
>;

type Bridge = Omit<OwnEntry, 'path'>;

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

/** Of two with the same name, the later counts. */
function readPairs(pairs: Pair[], passwords: Passwords): [string, Value][] {
  if (pairs.some(([name]) => !/^[^\s=:]{1,200}$/.test(name))) {
    throw new Unusable('The name of a variable or header is empty, or holds a space, = or :.');
  }
  return Array.from(new Map(pairs), ([name, text]) => [name, readNamed(name, text, passwords)]);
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
  return {
    transport,
    command: null,
    args: [],
    cwd: null,
    env: [],
    envFile: null,
    url,
    headers: [],
    filter: hiding([]),
  };
}

/** The server behind `mcp-remote`, which fills its headers in from the entry's own variables. */
function unwrap(line: string[], env: Pair[], passwords: Passwords): Server | null {
  const at = line.findIndex((word) => /^mcp-remote(?:@.*)?$/.test(programName(word)));
  const variables = new Map(env);
  const fill = (text: string): string =>
    text.replace(/\$\{(\w+)\}/g, (found, name: string) => variables.get(name) ?? found);
  const rest = line.slice(at + 1).flatMap((word) => word.split(/(?<=^--[a-z-]+)=/));
  const address = rest.map(fill).find((word) => /^(?:https?:\/\/|\$\{)/i.test(word));
  if (at < 0 || address === undefined) return null;

  const after = (flag: string): string[] => rest.filter((_, index) => rest[index - 1] === flag);
  const [strategy] = after('--transport');
  const type = TYPES.get(strategy?.split('-')[0] ?? '') ?? null;
  const headers = after('--header').map((header): [string, Value] => {
    const [, name, text = ''] = /^([\w-]{1,200}) ?:(.*)$/s.exec(header) ?? [];
    if (!name) throw new Unusable('A --header of mcp-remote is not of the form "Name: value".');
    const read = isCredentialKey(/\$\{(\w+)\}/.exec(text)?.[1] ?? '') ? readCredential : readNamed;
    return [name, read(name, asText(fill(text), 'env').trim(), passwords)];
  });
  const server = remote(asText(address, 'args'), type === 'stdio' ? null : type, passwords);
  return { ...server, headers, filter: hiding(after('--ignore-tool')) };
}

function commandLine(entry: unknown, field: string): string[] {
  const command = member(entry, field);
  const args = textsOf(entry, 'args');
  if (Array.isArray(command)) return [...textsOf(entry, field), ...args];
  const line = asText(command, field).trim();
  try {
    return [...splitCommand(line), ...args];
  } catch {
    throw new Unusable('Its command has a quote that is not closed.');
  }
}

/** Codex lists the variables that it passes on from its own environment. */
function passedOn(entry: JsonObject): Pair[] {
  return listOf(entry, 'env_vars').map((passed) => {
    const name = asText(member(passed, 'name') ?? passed, 'env_vars');
    return [name, `\${${name}}`];
  });
}

function pathOf(entry: JsonObject, field: string, passwords: Passwords): Value | null {
  return entry[field] ? readText(field, asText(entry[field], field), passwords) : null;
}

function program(entry: JsonObject, passwords: Passwords): Server | Bridge {
  // Zed once kept all of it under `command`.
  const holder = isObject(entry.command) ? entry.command : entry;
  const line = commandLine(holder, holder === entry ? 'command' : 'path');
  const env = [...passedOn(entry), ...pairsOf(holder, 'env', 'environment')];
  while (/^\w+=/.test(line[0] ?? '')) env.push(line.shift()?.split(/(?<=^\w+)=/) as Pair);
  const [command, ...args] = line;
  if (!command) throw new Unusable('Its command is empty.');
  if (startsBridge(line)) return { commandLine: line };
  return (
    unwrap(line, env, passwords) ?? {
      transport: 'stdio',
      command: readText('command', command, passwords),
      args: readArguments(args, passwords),
      cwd: pathOf(entry, 'cwd', passwords),
      env: readPairs(env, passwords),
      envFile: pathOf(entry, 'envFile', passwords),
      url: null,
      headers: [],
      filter: hiding([]),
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
    const variable = asText(entry.bearer_token_env_var, 'bearer_token_env_var');
    headers.push(['Authorization', /^\w+$/.test(variable) ? `Bearer \${${variable}}` : variable]);
  }
  return headers;
}

/** Reads one entry in any host's shape. Throws `Unusable`. */
export function readServer(entry: unknown, passwords: Passwords): Server | Bridge {
  if (!isObject(entry)) throw new Unusable('It is not an object.');
  const spelled = asText(entry.type ?? entry.transportType ?? '', 'type');
  const type = TYPES.get(spelled.toLowerCase().replace(/[-_ ]/g, ''));
  if (type === undefined) {
    throw new Unusable('Its transport is not supported: only stdio, Streamable HTTP and SSE are.');
  }
  const field = URL_FIELDS.find((name) => entry[name]);
  if (entry.command && (type === 'stdio' || !field)) return program(entry, passwords);
  if (!field) throw new Unusable('It has no "command" and no "url".');
  const declared = field === 'httpUrl' ? 'streamable_http' : type;
  const address = asText(entry[field], field);
  const server = remote(address, declared === 'stdio' ? null : declared, passwords);
  return { ...server, headers: readPairs(headersOf(entry), passwords) };
}

import { parse as parseToml, TomlError } from 'smol-toml';
import { withoutFence } from '#electron/manifests/fence.ts';
import { member } from '#electron/manifests/json.ts';
import { parseJson } from '#electron/manifests/parse.ts';
import { Refusal } from '#shared/errors.ts';

/** A comment, a table's header or an assignment. */
const TOML_START =
  /^(?:#|\[{1,2}[ \t]*(?:[A-Za-z_]|["'][^\n]{0,200}["'] ?[.\]])|[\w."' \t\u00A0-]{1,200}=)/;
/** A repeated key elsewhere in an editor's settings is no concern of ours. */
const ELSEWHERE = /^\$(?!\.(?:mcp|servers|context_servers|projects))/;

/** What looks right in an editor, on the line of a fault. */
const LOOKALIKES: [RegExp, string][] = [
  [/\r./, 'a line ends in a lone carriage return; save the file with LF or CRLF line endings'],
  [/[^\P{Z} ]|\p{Cf}/u, 'a non-breaking or invisible space; replace it with a plain one'],
  [/[“”‘’]/, 'curly quotes; replace them with straight ones'],
];

function fromToml(text: string, source: string): unknown {
  try {
    return parseToml(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The lines after the first quote the file.
    const fault = error.message.split('\n', 1).join().replace('Invalid TOML document: ', '');
    const line = text.split('\n')[error.line - 1] ?? '';
    const cause = LOOKALIKES.find(([shape]) => shape.test(line))?.[1] ?? fault;
    const place = `line ${error.line}, column ${error.column}`;
    throw new Refusal('invalid', `${source} is not valid TOML at ${place}: ${cause}.`);
  }
}

function fromJson(written: string, source: string): unknown {
  const text = withoutFence(written);
  // People paste `"name": {…}` without the braces around it.
  const isFragment = text.trimStart().startsWith('"');
  const { value, problems } = parseJson(isFragment ? `{${text}\n}` : written);
  const problem = problems.find(
    ({ path }) => value === undefined || isFragment || !ELSEWHERE.test(path),
  );
  if (!problem) return value;
  const message = problem.message.replace(
    /(?<=line 1, column )\d+/,
    (column) => `${Number(column) - Number(isFragment)}`,
  );
  const subject = problem.path === '$' ? source : `In ${source}, ${problem.path}`;
  throw new Refusal('invalid', `${subject} ${message}.`);
}

function isBlank(text: string): boolean {
  return Array.isArray(parseJson(`${text}\n[]`).value);
}

/** Reads JSON, JSONC or TOML. A fault is named by line and column, and nothing is quoted. */
export function parseDocument(written: string, source: string): unknown {
  const unmarked = written.replace(/^\uFEFF+/, '');
  const text = withoutFence(unmarked);
  const start = text.trimStart();
  if (TOML_START.test(start)) return fromToml(text, source);
  if (start === '' || (start.startsWith('/') && isBlank(text))) return {};
  return fromJson(unmarked, source);
}

export function valueAt(document: unknown, path: string[]): unknown {
  return path.reduce(member, document);
}

/** The document that holds only `value`, at `path`. */
export function nested(path: string[], value: unknown): unknown {
  return path.reduceRight((inner, key) => ({ [key]: inner }), value);
}

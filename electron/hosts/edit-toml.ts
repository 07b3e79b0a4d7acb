import { parse, stringify } from 'smol-toml';
import { children } from '#electron/manifests/json.ts';
import { nested } from './syntax.ts';

/** Strings and comments, which hide the rest; brackets, which continue a statement; and its end. */
const TOKEN =
  /"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#[^\n]*|[[\]{}\n]/gs;
const KEY = /^(?:"(?:\\.|[^"\\])*"|'[^']*'|[^=#"'])+=/;

/** The whole text, cut after each header, assignment, comment or blank line. */
function statementsOf(text: string): string[] {
  const statements: string[] = [];
  let start = 0;
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === '[' || token === '{') depth += 1;
    if (token === ']' || token === '}') depth -= 1;
    if (token !== '\n' || depth > 0) continue;
    statements.push(text.slice(start, index + 1));
    start = index + 1;
  }
  return [...statements, text.slice(start)];
}

function keysOf(value: unknown): string[] {
  const [first] = children(value);
  return first ? [String(first[0]), ...keysOf(first[1])] : [];
}

export function addToToml(text: string, path: string[], value: unknown, eol: string): string {
  const tables = `${stringify(nested(path, value)).trim()}\n`.replaceAll('\n', eol);
  if (text === '') return tables;
  return text + (text.endsWith('\n') ? eol : eol + eol) + tables;
}

/** Removes the tables and assignments at or under `path`. Comment lines stay. */
export function removeFromToml(text: string, path: string[]): string {
  const kept: string[] = [];
  let table: string[] = [];
  for (const statement of statementsOf(text)) {
    const isHeader = statement.trimStart().startsWith('[');
    if (isHeader) table = keysOf(parse(statement));
    const key = isHeader ? undefined : KEY.exec(statement)?.[0];
    const keys = key ? [...table, ...keysOf(parse(`${key}0`))] : table;
    const isInside = (isHeader || key) && path.every((name, index) => keys[index] === name);
    if (!isInside) kept.push(statement);
    else if (isHeader && kept.at(-1)?.trim() === '') kept.pop();
  }
  return kept.join('');
}

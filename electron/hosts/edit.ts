import { isObject } from '#electron/manifests/json.ts';
import { Refusal } from '#shared/errors.ts';
import { addToJson, removeFromJson } from './edit-json.ts';
import { addToToml, removeFromToml } from './edit-toml.ts';
import { encodeLike, textOf } from './files.ts';
import type { KnownHost } from './known.ts';
import { parseDocument, valueAt } from './syntax.ts';

export interface Edit {
  remove: string[][];
  add?: { path: string[]; entry: object };
}

export const EDITORS = {
  json: { add: addToJson, remove: removeFromJson },
  toml: { add: addToToml, remove: removeFromToml },
};

/** Each value in a document with the keys that lead to it. An empty section is as good as none. */
function leavesOf(value: unknown, keys: string[] = []): { keys: string[]; value: unknown }[] {
  if (!isObject(value) || value instanceof Date) return value === null ? [] : [{ keys, value }];
  return Object.entries(value).flatMap(([key, child]) => leavesOf(child, [...keys, key]));
}

function spell(_key: string, value: unknown): unknown {
  return typeof value === 'bigint' ? String(value) : value;
}

function contentOutside(document: unknown, paths: string[][]): string {
  const leaves = leavesOf(document).filter(({ keys }) =>
    paths.every((path) => path.some((name, index) => keys[index] !== name)),
  );
  return JSON.stringify(leaves, spell);
}

/** Whether `edited` says what `text` said, but for the edit. */
function isFaithful(text: string, edited: string, { remove, add }: Edit): boolean {
  const [before, after] = [parseDocument(text, ''), parseDocument(edited, '')];
  return (
    contentOutside(before, remove) === contentOutside(after, add ? [add.path] : []) &&
    (!add || JSON.stringify(valueAt(after, add.path)) === JSON.stringify(add.entry))
  );
}

function editText(text: string, syntax: KnownHost['syntax'], edit: Edit): string | null {
  const editor = EDITORS[syntax];
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  try {
    let edited = text;
    for (const path of edit.remove) edited = editor.remove(edited, path);
    if (edit.add) edited = editor.add(edited, edit.add.path, edit.add.entry, eol);
    return isFaithful(text, edited, edit) ? edited : null;
  } catch {
    // The parsers' errors quote the file.
    return null;
  }
}

/** The file's new bytes. They are read back, so a file that the edit would harm is refused. */
export function editBytes(
  { file, bytes }: { file: string; bytes: Buffer | null },
  syntax: KnownHost['syntax'],
  edit: Edit,
): Buffer {
  const text = textOf(bytes);
  if (bytes && !encodeLike(bytes, text).equals(bytes)) {
    throw new Refusal('invalid', `${file} is not valid UTF-8. Save it as UTF-8, and try again.`);
  }
  const edited = editText(text, syntax, edit);
  if (edited !== null) return encodeLike(bytes, edited);
  throw new Refusal(
    'invalid',
    `${file} is laid out in a way that cannot be edited safely as ${syntax.toUpperCase()}. Edit it by hand: the Hosts page shows the entry.`,
  );
}

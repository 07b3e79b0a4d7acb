// The `modify` of jsonc-parser drops the comments around what it removes, and reformats neighbours.
import { createScanner, findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { nested } from './syntax.ts';

function treeOf(text: string): Node | undefined {
  return parseTree(text, [], { allowTrailingComma: true });
}

function splice(text: string, start: number, end: number, inserted = ''): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

function lineBefore(text: string, offset: number): string {
  return text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);
}

/** Adds a member at the start of its object, so that no line which is there has to change. */
export function addToJson(text: string, path: string[], value: unknown, eol: string): string {
  const unit = /^[ \t]{1,8}(?=")/m.exec(text)?.[0] ?? '  ';
  let parent = treeOf(text);
  if (!parent) {
    const lead = text === '' || text.endsWith('\n') ? text : text + eol;
    return lead + `${JSON.stringify(nested(path, value), null, unit)}\n`.replaceAll('\n', eol);
  }
  const keys = [...path];
  while (keys.length > 1) {
    const child: Node | undefined = findNodeAtLocation(parent, keys.slice(0, 1));
    if (!child) break;
    parent = child;
    keys.shift();
  }
  const indent = /^[ \t]*/.exec(lineBefore(text, parent.offset))?.[0] ?? '';
  const object = JSON.stringify(nested(keys, value), null, unit).replaceAll('\n', eol + indent);
  const end = parent.offset + parent.length;
  if (parent.type === 'null' || /^\{\s*\}$/.test(text.slice(parent.offset, end))) {
    return splice(text, parent.offset, end, object);
  }
  const restOfLine = /^[ \t]*(?:\/\/[^\r\n]*)?(?=\r?\n)/.exec(text.slice(parent.offset + 1));
  const at = parent.offset + 1 + (restOfLine?.[0].length ?? 0);
  const property = object.slice(1, -1).trimEnd();
  return splice(text, at, at, parent.children?.length ? `${property},` : property);
}

function commaAfter(text: string, node: Node): number | null {
  const scanner = createScanner(text, true);
  scanner.setPosition(node.offset + node.length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : null;
}

/** Takes out a stretch, with its line if nothing else is on that. */
function cut(text: string, start: number, end: number): string {
  const before = lineBefore(text, start);
  const after = /^[ \t]*\r?\n/.exec(text.slice(end))?.[0];
  if (after === undefined || before.trim() !== '') return splice(text, start, end);
  return splice(text, start - before.length, end + after.length);
}

export function removeFromJson(text: string, path: string[]): string {
  const tree = treeOf(text);
  const property = tree && findNodeAtLocation(tree, path)?.parent;
  if (!property) return text;
  const [start, end] = [property.offset, property.offset + property.length];
  const ownComma = commaAfter(text, property);
  if (ownComma !== null) return cut(splice(text, ownComma, ownComma + 1), start, end);
  const previous = property.parent?.children?.at(-2);
  const comma = previous ? commaAfter(text, previous) : null;
  const rest = cut(text, start, end);
  return comma === null ? rest : splice(rest, comma, comma + 1);
}

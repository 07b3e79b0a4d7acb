import { type ParseErrorCode, printParseErrorCode, visit } from 'jsonc-parser';
import { LIMITS } from '#shared/limits.ts';
import type { JsonObject, Problem } from '#shared/manifest.ts';
import { isOutsideFence, withoutFence } from './fence.ts';
import { pathOf } from './json.ts';
import { MOST_PROBLEMS, TOO_DEEP } from './problems.ts';

export interface Parsed {
  /** Undefined when the text could not be read to its end. */
  value: unknown;
  problems: Problem[];
}

const SYNTAX_FAULTS: Record<string, string> = {
  InvalidSymbol: 'unexpected text; names and strings need straight double quotes',
  PropertyNameExpected: 'a field name in double quotes is expected',
  ValueExpected: 'a value is expected',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the end',
  UnexpectedEndOfComment: 'a comment is not closed',
  UnexpectedEndOfString: 'a string is not closed on its line',
  UnexpectedEndOfNumber: 'a number is incomplete',
  InvalidUnicode: 'a \\u escape needs four hexadecimal digits',
  InvalidEscapeCharacter: 'a backslash in a string must be doubled',
  InvalidCharacter: 'a tab or other control character in a string must be escaped',
};

const OUTSIDE_FENCE = 'there is text outside the Markdown fence; keep only what is inside';

/** What looks right, or like nothing, in an editor or a list of files. */
const LOOKALIKES: [RegExp, string][] = [
  [/^SQLite$/, 'it is a database, such as a backup; name a JSON file'],
  [/^`/, 'a backtick, as of a Markdown fence; remove it'],
  [/\0/, 'a NUL character, as in UTF-16 without a byte-order mark; save the file as UTF-8'],
  [/^[“”„‘’]/, 'curly quotes; replace them with straight double quotes'],
  [/^[\p{Z}\p{Cf}]/u, 'a non-breaking or invisible space; replace it with a plain one'],
];

function syntaxFault(code: ParseErrorCode, token: string): string {
  const lookalike = LOOKALIKES.find(([shape]) => shape.test(token));
  return lookalike?.[1] ?? SYNTAX_FAULTS[printParseErrorCode(code)] ?? 'unexpected text';
}

/** Stops the parser, which would otherwise recover from an error, or recurse without bound. */
class Unreadable extends Error {}

function place(line: number, column: number): string {
  return `line ${line + 1}, column ${column + 1}`;
}

/** Reads JSON that may have a byte-order mark, comments, trailing commas and a Markdown fence. */
export function parseJson(text: string): Parsed {
  const written = text.replace(/^\uFEFF+/, '');
  const source = withoutFence(written);
  const problems: Problem[] = [];
  const document: unknown[] = [];
  const open: (JsonObject | unknown[])[] = [];
  let key = '';

  function add(value: unknown): void {
    const parent = open.at(-1) ?? document;
    if (Array.isArray(parent)) {
      parent.push(value);
    } else if (key === '__proto__') {
      // Assignment would give it its special meaning.
      const property = { value, enumerable: true, writable: true, configurable: true };
      Object.defineProperty(parent, key, property);
    } else {
      parent[key] = value;
    }
  }

  function begin(container: JsonObject | unknown[], line: number, column: number): void {
    if (open.length === LIMITS.nestingLevels) {
      throw new Unreadable(`${TOO_DEEP}, at ${place(line, column)}`);
    }
    add(container);
    open.push(container);
  }

  function report(keys: (string | number)[], message: string): void {
    if (problems.length > MOST_PROBLEMS) return;
    problems.push({ path: pathOf(keys), message });
  }

  try {
    visit(
      source,
      {
        onObjectBegin: (_offset, _length, line, column) => begin({}, line, column),
        onArrayBegin: (_offset, _length, line, column) => begin([], line, column),
        onObjectEnd: () => open.pop(),
        onArrayEnd: () => open.pop(),
        onObjectProperty(name, _offset, _length, line, column, keys) {
          key = name;
          if (!Object.hasOwn(open.at(-1) ?? {}, name)) return;
          report([...keys(), name], `is given twice; remove one (${place(line, column)})`);
        },
        onLiteralValue(value: unknown, _offset, _length, _line, _column, keys) {
          if (value === Infinity || value === -Infinity) report(keys(), 'is too large a number');
          add(value);
        },
        onError(code, offset, length, line, column) {
          const token = source.slice(offset, offset + length);
          const isProse = token !== '' && isOutsideFence(written, offset);
          const fault = isProse ? OUTSIDE_FENCE : syntaxFault(code, token);
          throw new Unreadable(`is not valid JSON at ${place(line, column)}: ${fault}`);
        },
      },
      { allowTrailingComma: true },
    );
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { value: undefined, problems: [{ path: '$', message: error.message }] };
  }
  return { value: document[0], problems };
}

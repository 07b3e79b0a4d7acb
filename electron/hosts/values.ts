// Every repetition is bounded, since the text may be anything.
import {
  isCredentialKey,
  isNamedCredential,
  isOpaque,
  isQueryCredential,
  looksLikeSecret,
  URL_PASSWORD,
} from '#electron/manifests/secrets.ts';
import type { Piece, Placeholder, Value } from './entry.ts';

/** The ids of VS Code's `inputs` that are passwords. */
export type Passwords = ReadonlySet<string>;

interface Span {
  start: number;
  end: number;
  name: string;
}

const HIDDEN = '<secret>';
/** `$X` and `%X%` count only as a whole value or a path's start: a password may hold either. */
const PLACEHOLDER =
  /\$\{(?:(env|input|file):)?([^{}:]{1,200})(?::-([^{}]{0,2000}))?\}|\{(env|file):([^{}]{1,500})\}|(?<=^|^Bearer )(?:\$([A-Z_][A-Z\d_]{0,99})|%([A-Z_][A-Z\d_]{2,99})%)(?=$|[\\/])/g;
/** A header that was copied from a web page may have a non-breaking space. */
const SCHEME = /^(?:Bearer|Basic|Token)[ \u00A0]{1,8}(?=.)/i;
const STAND_IN =
  /^(?:|<[^<>]{1,80}>|(?:[a-z]{1,6}[-_])?(?:your[-_ ][a-z_ -]{1,60}|x{3,60}|\.{3})|[a-z_ -]{1,60}[-_ ]here|change[-_]?me|replace[-_]?me)$/i;

/** A password, or a token in place of the user's name. */
const URL_CREDENTIAL = new RegExp(`${URL_PASSWORD.source}|://([^\\s/:@]{16,500})@`, 'dg');
const QUERY_PARAMETER = /[?&#]([\w.%-]{1,80})=([^\s&#]{1,8000})/dg;
const INLINE_FLAG = /(?:^|\s)(--[\w-]{1,80}) ["']?([^\s"'-][^\s"']{0,8000})/dg;
const OPAQUE_SEGMENT = /(?<=[^/]\/)([\w=-]{20,2000})(?=$|[/?#])/dg;
/** `--flag=value`, `NAME=value`, `Name: value` and `--header=Name: value`. */
const NAMED_ARGUMENT = /^(?:--header=)?([\w.-]{1,80})(?:=|: ?(?![/\\]{2}))/;

function literalText(text: string): Value {
  return text === '' ? [] : [{ kind: 'text', text }];
}

function placeholderOf(match: RegExpExecArray, isCredential: boolean, passwords: Passwords): Piece {
  const source = (match[1] ?? match[4] ?? 'env') as Placeholder['source'];
  const name = match[2] ?? match[5] ?? match[6] ?? match[7] ?? '';
  const fallback = match[3] ?? null;
  const isSecret =
    isCredential ||
    isCredentialKey(name) ||
    (source === 'input' && passwords.has(name)) ||
    looksLikeSecret(fallback ?? '');
  const text = isSecret && fallback ? `\${${name}:-${HIDDEN}}` : match[0];
  return { kind: 'placeholder', source, name, isSecret, fallback, text };
}

/** Splits at placeholders. In a `credential`, the text between them is secret too. */
function piecesOf(text: string, passwords: Passwords, credential?: string): Value {
  function between(part: string): Value {
    if (credential === undefined || part === '' || (part.length === 1 && part !== text)) {
      return literalText(part);
    }
    return [{ kind: 'secret', name: credential, value: part }];
  }
  const pieces: Value = [];
  let at = 0;
  for (const match of text.matchAll(PLACEHOLDER)) {
    pieces.push(...between(text.slice(at, match.index)));
    pieces.push(placeholderOf(match, credential !== undefined, passwords));
    at = match.index + match[0].length;
  }
  return [...pieces, ...between(text.slice(at))];
}

/** A value that is a credential as a whole, but for a scheme such as `Bearer`. */
export function readCredential(name: string, text: string, passwords: Passwords): Value {
  const [written = ''] = SCHEME.exec(text) ?? [];
  const scheme = written.replace(/\s+/, ' ');
  const rest = text.slice(written.length);
  if (!STAND_IN.test(rest)) return [...literalText(scheme), ...piecesOf(rest, passwords, name)];
  // The host starts the server with an empty key, so it may well do without one.
  const fallback = text === '' ? '' : null;
  const unfilled = { source: 'unfilled', name, isSecret: true, fallback } as const;
  return [...literalText(scheme), { kind: 'placeholder', ...unfilled, text: '<to fill in>' }];
}

function secretSpans(text: string): Span[] {
  // Placeholders are blanked, so that their colons are not taken for a password's.
  const masked = text.replace(PLACEHOLDER, (found) => '_'.repeat(found.length));
  const spans: Span[] = [];
  function add(match: RegExpExecArray, group: number, name: string): void {
    const [start, end] = match.indices?.[group] ?? [0, 0];
    if (spans.every((span) => end <= span.start || start >= span.end)) {
      spans.push({ start, end, name });
    }
  }
  for (const match of masked.matchAll(URL_CREDENTIAL)) add(match, match[1] ? 1 : 2, 'password');
  for (const match of [...masked.matchAll(QUERY_PARAMETER), ...masked.matchAll(INLINE_FLAG)]) {
    const [, name = '', value = ''] = match;
    if (isQueryCredential(name, value) || looksLikeSecret(value)) add(match, 2, name);
  }
  for (const match of /^https?:/i.test(text) ? masked.matchAll(OPAQUE_SEGMENT) : []) {
    if (isOpaque(match[0])) add(match, 1, 'path');
  }
  return spans.toSorted((a, b) => a.start - b.start);
}

/** Text that may hold secrets in places, as an address does. */
export function readText(name: string, text: string, passwords: Passwords): Value {
  const pieces: Value = [];
  let at = 0;
  for (const span of secretSpans(text)) {
    pieces.push(...piecesOf(text.slice(at, span.start), passwords));
    pieces.push(...readCredential(span.name, text.slice(span.start, span.end), passwords));
    at = span.end;
  }
  pieces.push(...piecesOf(text.slice(at), passwords));
  const rest = pieces.map((piece) => (piece.kind === 'text' ? piece.text : '')).join('');
  return looksLikeSecret(rest) ? readCredential(name, text, passwords) : pieces;
}

function holdsCredential(name: string, text: string): boolean {
  return isNamedCredential(name, text) || (text === '' && isCredentialKey(name));
}

/** The value of a variable or header. If any of it is a secret, all of it is. */
export function readNamed(name: string, text: string, passwords: Passwords): Value {
  if (holdsCredential(name, text)) return readCredential(name, text, passwords);
  const pieces = readText(name, text, passwords);
  const hasLiteral = pieces.some((piece) => piece.kind === 'secret');
  return hasLiteral ? readCredential(name, text, passwords) : pieces;
}

export function readArguments(args: string[], passwords: Passwords): Value[] {
  return args.map((text, index) => {
    const flag = /^--?([\w-]{1,80})$/.exec(args[index - 1] ?? '');
    if (flag && !text.startsWith('--') && isQueryCredential(flag[1] ?? '', text)) {
      return readCredential(flag[0], text, passwords);
    }
    const [lead = '', name = ''] = NAMED_ARGUMENT.exec(text) ?? [];
    if (!lead) return readText(flag?.[0] ?? `argument ${index + 1}`, text, passwords);
    const rest = text.slice(lead.length);
    const read = isQueryCredential(name.replace(/^--/, ''), rest) ? readCredential : readText;
    return [...literalText(lead), ...read(name, rest, passwords)];
  });
}

/** With `<secret>` in place of each secret. */
export function shown(value: Value): string {
  return value.map((piece) => (piece.kind === 'secret' ? HIDDEN : piece.text)).join('');
}

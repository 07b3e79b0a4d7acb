import { unescape } from 'node:querystring';
import { sendsCredential } from '#electron/manifests/values.ts';
import { Refusal } from '#shared/errors.ts';
import type { Piece, Value } from '../entry.ts';
import { holdsSecret, settle, show } from './slots.ts';

/** What comes before the first `mark` in a value's text, and what comes after it. */
function cut(value: Value, mark: string): [Value, Value | null] {
  for (const [index, piece] of value.entries()) {
    if (piece.kind !== 'text' || !piece.text.includes(mark)) continue;
    const at = piece.text.indexOf(mark);
    return [
      [...value.slice(0, index), { kind: 'text', text: piece.text.slice(0, at) }],
      [{ kind: 'text', text: piece.text.slice(at + 1) }, ...value.slice(index + 1)],
    ];
  }
  return [value, null];
}

function decode(piece: Piece): Piece {
  const plain = (text: string): string => unescape(text.replaceAll('+', ' '));
  if (piece.kind === 'text') return { ...piece, text: plain(piece.text) };
  return piece.kind === 'secret' ? { ...piece, value: plain(piece.value) } : piece;
}

/** Takes the parameters with a secret or a placeholder out of an address. The rest stays as is. */
export function splitAddress(url: Value): { target: Value; query: [string, Value][] } {
  const [base, parameters] = cut(settle(url), '?');
  if (holdsSecret(base)) {
    throw new Refusal(
      'invalid',
      'Its address holds a secret outside the query, where the vault cannot supply one. Use the header or OAuth form of this server.',
    );
  }
  const kept: string[] = [];
  const query: [string, Value][] = [];
  for (let rest = parameters; rest;) {
    const [pair, others] = cut(rest, '&');
    const [name, value] = cut(pair, '=');
    const label = show(name.map(decode));
    const isText = pair.every(({ kind }) => kind === 'text');
    if (isText && !sendsCredential('query', label, show(value ?? []))) kept.push(show(pair));
    else query.push([label, (value ?? []).map(decode)]);
    rest = others;
  }
  const text = kept.length > 0 ? `?${kept.join('&')}` : '';
  return { target: settle([...base, { kind: 'text', text }]), query };
}

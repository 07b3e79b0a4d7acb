import { homedir } from 'node:os';
import { sep } from 'node:path';
import { type Channel, sendsCredential } from '#electron/manifests/values.ts';
import { BEARER } from '#shared/contract/health.ts';
import type { Blank } from '#shared/contract/host-import.ts';
import type { ManifestValue } from '#shared/manifest.ts';
import type { Piece, Value } from '../entry.ts';
import { firstFree } from '../first-free.ts';

/** A secret or setting of the connection, and the pieces that its value is made of. */
export interface Slot {
  name: string;
  isSecret: boolean;
  /** Whether the server can start without it, and still be what was previewed. */
  isOptional: boolean;
  value: Value;
}

/** The placeholders that mean the same in every host and project. */
const KNOWN = new Map([
  ['userHome', homedir],
  ['HOME', homedir],
  ['USERPROFILE', homedir],
  ['pathSeparator', () => sep],
  ['/', () => sep],
]);

function settlePiece(piece: Piece): Piece {
  if (piece.kind !== 'placeholder') return piece;
  const text = KNOWN.get(piece.name)?.() ?? piece.fallback;
  // A key whose default is empty can still be given.
  if (text === null || (text === '' && piece.isSecret)) return piece;
  return piece.isSecret
    ? { kind: 'secret', name: piece.name, value: text }
    : { kind: 'text', text };
}

/** Fills in the placeholders that need no asking: the home folder, and those with a default. */
export function settle(value: Value): Value {
  return value.map(settlePiece).filter((piece) => piece.kind !== 'text' || piece.text !== '');
}

export function holdsSecret(value: Value): boolean {
  return value.some((piece) =>
    piece.kind === 'placeholder' ? piece.isSecret : piece.kind === 'secret',
  );
}

/** The value as it may be shown. */
export function show(value: Value): string {
  return value.map((piece) => (piece.kind === 'text' ? piece.text : `‹${piece.name}›`)).join('');
}

/** The value itself, or undefined while one of its placeholders has no answer. */
export function fill(value: Value, answers = new Map<string, string>()): string | undefined {
  const texts = value.map((piece) => {
    if (piece.kind === 'placeholder') return answers.get(piece.name)?.trim() || undefined;
    return piece.kind === 'text' ? piece.text : piece.value;
  });
  return texts.includes(undefined) ? undefined : texts.join('');
}

export function blanksOf(slots: Omit<Slot, 'name'>[]): Blank[] {
  const blanks = new Map<string, Blank>();
  for (const { value, isOptional } of slots) {
    for (const piece of value) {
      if (piece.kind !== 'placeholder') continue;
      const earlier = blanks.get(piece.name);
      blanks.set(piece.name, {
        name: piece.name,
        secret: piece.isSecret || !!earlier?.secret,
        required: !isOptional || !!earlier?.required,
      });
    }
  }
  return [...blanks.values()];
}

/** Turns a config's values into a manifest's, and keeps what a manifest must not hold. */
export class Slots {
  readonly all: Slot[] = [];

  /** `label` is the variable, header, parameter or flag that the value is sent under. */
  refer(channel: Channel, label: string, written: Value): ManifestValue {
    const value = settle(written);
    const first = value.find((piece) => piece.kind !== 'text');
    if (!first) {
      const text = show(value);
      if (!sendsCredential(channel, label, text)) return text;
      return this.refer(channel, label, [{ kind: 'secret', name: label, value: text }]);
    }
    // A manifest has prefixes and no suffixes, so all that follows is part of the slot.
    const start = value.indexOf(first);
    const prefix = show(value.slice(0, start)) || undefined;
    const rest = value.slice(start);
    const isBearer = channel === 'headers' && /^bearer $/i.test(prefix ?? '');
    const slot = {
      name: this.#freeName(isBearer ? BEARER : label || first.name),
      isSecret: holdsSecret(rest),
      isOptional: channel !== 'arguments' && rest.length === 1,
      value: rest,
    };
    this.all.push(slot);
    if (!slot.isSecret) return { setting: slot.name, prefix };
    const mayBeEmpty = slot.isOptional && first.kind === 'placeholder' && first.fallback === '';
    const optional = (channel === 'environment' && mayBeEmpty) || undefined;
    return { secret: slot.name, prefix, optional };
  }

  #freeName(wanted: string): string {
    const stem =
      wanted
        .replace(/^[\W_]+/, '')
        .replace(/[^\w.-]/g, '_')
        .slice(0, 100) || 'value';
    const taken = new Set(this.all.map(({ name }) => name));
    return firstFree(stem, (name) => taken.has(name));
  }
}

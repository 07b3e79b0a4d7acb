import type { ManifestHead, ManifestValue } from '#shared/manifest.ts';
import { childPath, children } from './json.ts';
import { isNamedCredential, isQueryCredential, looksLikeSecret } from './secrets.ts';

export const CHANNELS = ['arguments', 'environment', 'headers', 'query'] as const;

/** A way in which a value reaches a server. */
export type Channel = (typeof CHANNELS)[number];

export interface PlacedValue {
  channel: Channel;
  /** What the server knows it by: its variable, header or parameter, or the flag before it. */
  label: string;
  path: string;
  value: ManifestValue;
}

export function placedValues(head: Partial<ManifestHead>): PlacedValue[] {
  return CHANNELS.flatMap((channel) =>
    Array.from(children(head[channel]), ([key, value]) => ({
      channel,
      label: labelAt(head[channel], key),
      path: childPath(`$.${channel}`, key),
      value: value as ManifestValue,
    })),
  );
}

export function labelAt(values: unknown, key: string | number): string {
  if (typeof key === 'string') return key;
  const [before, value]: unknown[] = Array.isArray(values) ? [values[key - 1], values[key]] : [];
  const followsFlag = typeof before === 'string' && /^--?[\w-]+$/.test(before);
  const isFlag = typeof value === 'string' && value.startsWith('-');
  return followsFlag && !isFlag ? before : '';
}

/** The names of the secrets that a manifest refers to, once each, in order of appearance. */
export function declaredSecrets(head: ManifestHead): string[] {
  const names = placedValues(head).flatMap(({ value }) =>
    typeof value !== 'string' && 'secret' in value ? [value.secret] : [],
  );
  return [...new Set(names)];
}

/** Whether text is a credential, by its shape or by the name that it is sent under. */
export function sendsCredential(channel: Channel, label: string, text: string): boolean {
  const isNamed = channel === 'query' ? isQueryCredential : isNamedCredential;
  return isNamed(label, text) || looksLikeSecret(text);
}

/** Why text cannot be sent through a channel, if it cannot. */
export function deliveryFault(channel: Channel, text: string): string | undefined {
  if (text.includes('\0')) return 'must not hold a NUL character';
  if (!text.isWellFormed()) return 'must be well-formed Unicode';
  if (channel === 'headers' && /[^\t\x20-\x7E\xA0-\xFF]/.test(text)) {
    return 'goes in a header, so it must be one line of Latin-1 text';
  }
  return undefined;
}

import type { Instant, Named } from '#shared/contract/fields.ts';

/** Names are unique, and found, whatever their case or Unicode form. An id is its own key. */
export function nameKey(name: string): string {
  return name.normalize('NFKC').toLowerCase();
}

/** The SQL that finds a row by name or id, with `@key` bound to `nameKey(reference)`. */
export const BY_KEY = '(id = @key OR name_key = @key)';

export function named({ id, name }: Named): Named {
  return { id, name };
}

export function instant(time: number): Instant;
export function instant(time: number | null): Instant | null;
export function instant(time: number | null): Instant | null {
  return time === null ? null : new Date(time).toISOString();
}

/** For a sentence, whose reader may be in any time zone: "2030-01-31 17:00 UTC". */
export function instantText(at: Instant): string {
  return at.replace(/T(\d\d:\d\d)[\d:.]*Z$/, ' $1 UTC');
}

export function quoted(names: string[]): string {
  return names.map((name) => `"${name}"`).join(', ');
}

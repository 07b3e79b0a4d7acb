import { refuseProblems } from '#electron/dispatch/problems.ts';
import { childPath } from '#electron/manifests/json.ts';
import { type Channel, deliveryFault, placedValues } from '#electron/manifests/values.ts';
import { SECRET_CHARACTERS } from '#shared/contract/health.ts';
import { Refusal } from '#shared/errors.ts';
import type { ManifestHead, Problem } from '#shared/manifest.ts';

/** A pasted key often brings its scheme, such as `Bearer`, and a line break. */
export function tidySecret(value: string, prefix = ''): string {
  const text = value.trim();
  const repeatsPrefix = prefix.endsWith(' ') && text.toLowerCase().startsWith(prefix.toLowerCase());
  return repeatsPrefix ? text.slice(prefix.length).trim() : text;
}

export function secretProblems(path: string, channel: Channel, value: string): Problem[] {
  if (value === '') return [{ path, message: 'must not be empty' }];
  if (value.length > SECRET_CHARACTERS) {
    return [{ path, message: `is longer than the limit of ${SECRET_CHARACTERS} characters` }];
  }
  const message = deliveryFault(channel, value);
  return message ? [{ path, message }] : [];
}

/** The given secrets as they will be stored. Each must be one that the manifest can send. */
export function checkedSecrets(
  head: ManifestHead,
  given: Record<string, string>,
): Map<string, string> {
  const checked = new Map<string, string>();
  for (const { channel, value } of placedValues(head)) {
    if (typeof value === 'string' || !('secret' in value)) continue;
    if (!Object.hasOwn(given, value.secret)) continue;
    const text = tidySecret(given[value.secret] ?? '', value.prefix);
    refuseProblems(secretProblems(childPath('$.secrets', value.secret), channel, text));
    checked.set(value.secret, text);
  }
  if (checked.size === Object.keys(given).length) return checked;
  throw new Refusal('invalid', 'A secret was given that this server does not take. Leave it out.');
}

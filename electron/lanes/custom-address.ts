import { secretFault, tidySecret } from '#electron/connect/delivery.ts';
import { refuseProblems } from '#electron/dispatch/problems.ts';
import { validateManifest } from '#electron/manifests/inspect.ts';
import { addressFaults } from '#electron/manifests/target.ts';
import { channelProblems } from '#electron/manifests/value-rules.ts';
import { sendsCredential } from '#electron/manifests/values.ts';
import { BEARER, OAUTH_PREFIX } from '#shared/contract/health.ts';
import type { ServerAuth } from '#shared/contract/lanes.ts';
import type { ManifestHead, ManifestValue, Problem } from '#shared/manifest.ts';

/** A secret as it was typed, and where it is sent. */
interface Credential {
  channel: 'headers' | 'query';
  label: string;
  prefix?: string;
  value: string;
  /** The field of the input that held it. */
  path: string;
}

/** What a person typed, with every secret taken out of it. */
export interface CustomAddress {
  url: string;
  /** Its key, name and transport are placeholders. */
  head: ManifestHead;
  secrets: Map<string, string>;
}

/** Leaves the rest of the address exactly as it was typed. */
function splitQuery(typed: string): { url: string; moved: Credential[] } {
  const [, base = typed, query = '', fragment = ''] = /^([^?#]*)\?([^#]*)(.*)$/s.exec(typed) ?? [];
  const kept: string[] = [];
  const moved: Credential[] = [];
  for (const pair of query.split('&')) {
    const [[label, value] = ['', '']] = new URLSearchParams(pair);
    if (!sendsCredential('query', label, value)) kept.push(pair);
    else moved.push({ channel: 'query', label, value, path: '$.url' });
  }
  if (moved.length === 0) return { url: typed, moved };
  return { url: `${base}${kept.length > 0 ? '?' : ''}${kept.join('&')}${fragment}`, moved };
}

function urlProblems(url: string, moved: Credential[]): Problem[] {
  const faults = addressFaults(url);
  if (new Set(moved.map(({ label }) => label)).size < moved.length) {
    faults.push('gives the same key twice; remove one');
  }
  return faults.map((message) => ({ path: '$.url', message }));
}

function headersOf(auth: ServerAuth): Credential[] {
  const channel = 'headers';
  if (auth.kind === 'bearer') {
    const path = '$.auth.token';
    return [{ channel, label: 'Authorization', prefix: 'Bearer ', value: auth.token, path }];
  }
  if (auth.kind !== 'headers') return [];
  return auth.headers.map(({ name, value }, index) => ({
    channel,
    label: name,
    value,
    path: `$.auth.headers[${index}].value`,
  }));
}

function headerNameProblems(headers: Credential[]): Problem[] {
  const labels = headers.map(({ label }) => label.toLowerCase());
  return headers.flatMap(({ label }, index) => {
    const alone = channelProblems('headers', { headers: { [label]: '' } });
    const faults = Array.from(alone, ({ message }) => message);
    if (labels.indexOf(label.toLowerCase()) < index) faults.push('is given twice; remove one');
    return faults.map((message) => ({ path: `$.auth.headers[${index}].name`, message }));
  });
}

/** Names each secret after its header or parameter, which is how its person knows it. */
function bySecretName(credentials: Credential[]): Map<string, Credential> {
  const named = new Map<string, Credential>();
  for (const credential of credentials) {
    const plain = credential.label.replace(/^\W|[^\w.-]/g, '_').slice(0, 100) || 'key';
    const unreserved = plain.startsWith(OAUTH_PREFIX) ? `_${plain}` : plain;
    const stem = credential.prefix ? BEARER : unreserved;
    let secret = stem;
    for (let number = 2; named.has(secret); number += 1) secret = `${stem}-${number}`;
    named.set(secret, credential);
  }
  return named;
}

function referencesIn(
  channel: Credential['channel'],
  named: Map<string, Credential>,
): Record<string, ManifestValue> | undefined {
  const entries = [...named]
    .filter(([, credential]) => credential.channel === channel)
    .map(([secret, { label, prefix }]) => [label, { secret, prefix }] as const);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function readAddress(typed: string, auth: ServerAuth): CustomAddress {
  const { url, moved } = splitQuery(typed);
  const headers = headersOf(auth);
  refuseProblems([...urlProblems(url, moved), ...headerNameProblems(headers)]);

  const named = bySecretName([...headers, ...moved]);
  const { manifest: head } = validateManifest({
    key: 'server',
    name: 'Server',
    transport: 'streamable_http',
    url,
    headers: referencesIn('headers', named),
    query: referencesIn('query', named),
    oauth: auth.kind === 'oauth' || undefined,
  });
  const secrets = new Map<string, string>();
  for (const [secret, { value, path }] of named) {
    const tidy = tidySecret(head, secret, value);
    const message = secretFault(head, secret, tidy);
    if (message) refuseProblems([{ path, message }]);
    secrets.set(secret, tidy);
  }
  return { url, head, secrets };
}

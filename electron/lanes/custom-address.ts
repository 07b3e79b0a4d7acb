import { refuseProblems } from '#electron/dispatch/problems.ts';
import { addressFaults } from '#electron/manifests/target.ts';
import { channelProblems } from '#electron/manifests/value-rules.ts';
import { sendsCredential } from '#electron/manifests/values.ts';
import { BEARER } from '#shared/contract/health.ts';
import type { ServerAuth } from '#shared/contract/lanes.ts';
import type { ManifestValue, Problem } from '#shared/manifest.ts';
import { secretProblems, tidySecret } from './secret-values.ts';

/** A secret, and where it is sent. */
export interface Credential {
  channel: 'headers' | 'query';
  label: string;
  secret: string;
  prefix?: string;
  value: string;
}

/** What a person typed, with every secret taken out of it. */
export interface CustomAddress {
  url: string;
  credentials: Credential[];
}

type Unnamed = Omit<Credential, 'secret'>;

/** Leaves the rest of the address exactly as it was typed. */
function splitQuery(typed: string): { url: string; moved: Unnamed[] } {
  const [, base = typed, query = '', fragment = ''] = /^([^?#]*)\?([^#]*)(.*)$/s.exec(typed) ?? [];
  const kept: string[] = [];
  const moved: Unnamed[] = [];
  for (const pair of query.split('&')) {
    const [[label, value] = ['', '']] = new URLSearchParams(pair);
    if (sendsCredential('query', label, value)) moved.push({ channel: 'query', label, value });
    else kept.push(pair);
  }
  if (moved.length === 0) return { url: typed, moved };
  return { url: `${base}${kept.length > 0 ? '?' : ''}${kept.join('&')}${fragment}`, moved };
}

function urlProblems(url: string, moved: Unnamed[]): Problem[] {
  const faults = addressFaults(url);
  if (new Set(moved.map(({ label }) => label)).size < moved.length) {
    faults.push('gives the same key twice; remove one');
  }
  return [
    ...faults.map((message) => ({ path: '$.url', message })),
    ...moved.flatMap(({ value }) => secretProblems('$.url', 'query', value)),
  ];
}

function headerProblems(headers: Unnamed[]): Problem[] {
  const labels = headers.map(({ label }) => label.toLowerCase());
  return headers.flatMap(({ label, value }, index) => {
    const path = `$.auth.headers[${index}]`;
    const faults = Array.from(
      channelProblems('headers', { headers: { [label]: '' } }),
      ({ message }) => message,
    );
    if (labels.indexOf(label.toLowerCase()) < index) faults.push('is given twice; remove one');
    return [
      ...faults.map((message) => ({ path: `${path}.name`, message })),
      ...secretProblems(`${path}.value`, 'headers', value),
    ];
  });
}

function authHeaders(auth: ServerAuth): { headers: Unnamed[]; problems: Problem[] } {
  if (auth.kind === 'bearer') {
    const prefix = 'Bearer ';
    const value = tidySecret(auth.token, prefix);
    return {
      headers: [{ channel: 'headers', label: 'Authorization', prefix, value }],
      problems: secretProblems('$.auth.token', 'headers', value),
    };
  }
  const headers = (auth.kind === 'headers' ? auth.headers : []).map(({ name, value }): Unnamed => ({
    channel: 'headers',
    label: name,
    value: tidySecret(value),
  }));
  return { headers, problems: headerProblems(headers) };
}

/** Names each secret after its header or parameter, which is how its person knows it. */
function named(unnamed: Unnamed[]): Credential[] {
  const taken = new Set<string>();
  return unnamed.map((credential) => {
    const plain = credential.label.replace(/^\W|[^\w.-]/g, '_').slice(0, 100) || 'key';
    const stem = credential.prefix ? BEARER : plain;
    let secret = stem;
    for (let number = 2; taken.has(secret); number += 1) secret = `${stem}-${number}`;
    taken.add(secret);
    return { ...credential, secret };
  });
}

export function readAddress(typed: string, auth: ServerAuth): CustomAddress {
  const { url, moved } = splitQuery(typed);
  const { headers, problems } = authHeaders(auth);
  refuseProblems([...urlProblems(url, moved), ...problems]);
  return { url, credentials: named([...headers, ...moved]) };
}

/** The `headers` or `query` of a manifest that sends these credentials. */
export function referencesIn(
  channel: Credential['channel'],
  credentials: Credential[],
): Record<string, ManifestValue> | undefined {
  const entries = credentials
    .filter((credential) => credential.channel === channel)
    .map(({ label, secret, prefix }) => [label, { secret, prefix }] as const);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

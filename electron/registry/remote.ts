import { refuseProblems } from '#electron/dispatch/problems.ts';
import { childPath } from '#electron/manifests/json.ts';
import { addressFaults } from '#electron/manifests/target.ts';
import type { EntryField, EntryWay } from '#shared/contract/registry.ts';
import type { Manifest, ManifestValue, Problem } from '#shared/manifest.ts';
import type { Remote } from './entry.ts';
import { type Asked, fieldFor, PLACEHOLDER, readInput } from './inputs.ts';

const TRANSPORTS = new Map<string, Manifest['transport']>([
  ['streamable-http', 'streamable_http'],
  ['sse', 'sse'],
]);

const HOST_PART = /^[\w.-]+(?::\d+)?$/;

interface Plan {
  /** With placeholders, and without the parameters that hold a secret. */
  url: string;
  variables: Map<string, EntryField>;
  headers: [string, Asked][];
  query: [string, Asked][];
}

function planOf({ url: written, variables, headers }: Remote): Plan {
  const [, base = written, search] = /^([^?]*)\?(.*)$/s.exec(written) ?? [];
  const kept: string[] = [];
  const query: Plan['query'] = [];
  for (const pair of search?.split('&') ?? []) {
    const [[label, value] = ['', '']] = new URLSearchParams(pair);
    const asked = value && readInput(label, { value, variables, isRequired: true });
    if (typeof asked !== 'string' && asked.field.secret) query.push([label, asked]);
    else kept.push(pair);
  }
  const url = kept.length > 0 ? `${base}?${kept.join('&')}` : base;
  const fields = Array.from(url.matchAll(PLACEHOLDER), ([, name = '']): [string, EntryField] => [
    name,
    fieldFor(name, { ...variables?.[name], isRequired: true }),
  ]);
  return {
    url,
    variables: new Map(fields),
    headers: headers.map((header) => [header.name, readInput(header.name, header)]),
    query,
  };
}

function fieldsOf({ variables, headers, query }: Plan): EntryField[] {
  const sent = [...query, ...headers].flatMap(([, asked]) =>
    typeof asked === 'string' ? [] : [asked.field],
  );
  const byKey = new Map([...variables.values(), ...sent].map((field) => [field.key, field]));
  return [...byKey.values()];
}

export function remoteFields(remote: Remote): EntryField[] {
  return fieldsOf(planOf(remote));
}

function obstacleTo(remote: Remote): string | null {
  if (!TRANSPORTS.has(remote.type)) return 'Its transport is unknown.';
  const { url, variables } = planOf(remote);
  if ([...variables.values()].some(({ secret }) => secret)) {
    return 'Its address would hold a secret, which could not be kept in the vault.';
  }
  const [fault] = addressFaults(url.replace(PLACEHOLDER, '1a').replace(/:1a\b/, ':1'));
  return fault ? `Its address ${fault}.` : null;
}

export function remoteWay(remote: Remote): EntryWay {
  const fields = remoteFields(remote);
  return { kind: 'remote', label: remote.url, fields, obstacle: obstacleTo(remote) };
}

/** Where and how to reach a remote, given what was typed. Each header's value goes to the vault. */
export function fillRemote(
  remote: Remote,
  values: Record<string, string>,
  oauth: boolean,
): { address: Partial<Manifest>; secrets: Record<string, string> } {
  const plan = planOf(remote);
  const typed = new Map(Object.entries(values));
  const secrets = new Map<string, string>();
  const problems: Problem[] = [];
  const fault = (key: string, message: string): void =>
    void problems.push({ path: childPath('$.values', key), message });

  function valueOf({ key, required, secret, choices, default: preset }: EntryField): string {
    const value = typed.get(key)?.trim() || preset;
    // Signing in may stand in for a key, under whatever header.
    if (value === '' && required && !(oauth && secret)) fault(key, 'is required');
    if (value !== '' && choices.length > 0 && !choices.includes(value)) {
      fault(key, `must be one of: ${choices.join(', ')}`);
    }
    return value;
  }

  function references(pairs: Plan['headers']): Record<string, ManifestValue> | undefined {
    const entries = pairs.flatMap(([label, asked]): [string, ManifestValue][] => {
      if (typeof asked === 'string') return [[label, asked]];
      const value = valueOf(asked.field);
      // A key that is left out stays declared, so that it can be entered later.
      if (value === '' && (oauth || !asked.field.secret)) return [];
      if (value !== '') secrets.set(asked.field.key, value);
      const optional = !asked.field.required || undefined;
      return [[label, { secret: asked.field.key, prefix: asked.prefix, optional }]];
    });
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }

  const url = plan.url.replace(PLACEHOLDER, (_placeholder, name: string, at: number) => {
    const field = plan.variables.get(name) ?? fieldFor(name, {});
    const value = valueOf(field);
    const isInHost = /^[^/]*\/\/[^/?]*$/.test(plan.url.slice(0, at));
    if (!isInHost) return encodeURIComponent(value.toWellFormed());
    // Anything else could end the host early, and so leave the verified domain.
    if (value !== '' && !HOST_PART.test(value)) fault(field.key, 'must be part of a host name');
    return value;
  });
  const sent = plan.headers.filter(([label]) => !(oauth && /^authorization$/i.test(label)));
  const channels = { headers: references(sent), query: references(plan.query) };
  const known = new Set(fieldsOf(plan).map(({ key }) => key));
  for (const key of typed.keys()) if (!known.has(key)) fault(key, 'is not asked for by this entry');
  refuseProblems(problems);

  const transport = TRANSPORTS.get(remote.type);
  const address = { transport, url, ...channels, oauth: oauth || undefined };
  return { address, secrets: Object.fromEntries(secrets) };
}

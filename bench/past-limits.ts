import { exchange } from '#fixtures/http.ts';
import { aManifest, aTool } from '#fixtures/manifests/builders.ts';
import { rights } from '#fixtures/scenario.ts';
import { LIMITS } from '#shared/limits.ts';
import type { Tool } from '#shared/manifest.ts';
import type { Serving } from './folder.ts';

/** For `NODE_OPTIONS`. */
export const SMALL_HEAP = '--max-old-space-size=512';

/** Goes past one limit, and resolves to the message of the refusal. */
type Attempt = () => Promise<string>;
type Add = (name: string) => Promise<unknown>;

const names = (count: number): string[] => Array.from({ length: count }, (_, index) => `n${index}`);

function refusalOf(request: () => Promise<unknown>): Attempt {
  return () =>
    request().then(
      () => 'It was allowed.',
      (error: Error) => error.message,
    );
}

async function filled(limit: number, add: Add): Promise<Attempt> {
  for (const name of names(limit)) await add(name);
  return refusalOf(() => add('extra'));
}

function oversizedManifests({ owner }: Serving): Record<string, Attempt> {
  const importing = (text: string): Attempt =>
    refusalOf(() => owner('definition.import', { text }));
  const withTools = (...tools: Tool[]): Attempt =>
    importing(JSON.stringify(aManifest('n0', { tools })));
  const properties = Object.fromEntries(names(100_000).map((name) => [name, { type: 'string' }]));
  return {
    '4 MiB': importing(' '.repeat(2 * LIMITS.manifestBytes)),
    '500 tools': withTools(...names(20_000).map((name) => aTool(name))),
    '256 KiB': withTools(aTool('echo', { inputSchema: { type: 'object', properties } })),
    '64 levels': importing('['.repeat(LIMITS.manifestBytes)),
    '32,000': withTools(aTool('echo', { description: 'a'.repeat(3_000_000) })),
  };
}

async function fullCatalogue({ owner }: Serving): Promise<Record<string, Attempt>> {
  const remote = { transport: 'sse', url: 'https://notes.example/' } as const;
  const connect =
    (personal: boolean): Add =>
    (name) =>
      owner('connection.add', { name, personal, definition: 'n0' });
  return {
    '100 connectors': await filled(LIMITS.definitions, (key) =>
      owner('definition.import', { text: JSON.stringify(aManifest(key, remote)) }),
    ),
    '100 connections': await filled(LIMITS.connectionsPerBrain, connect(false)),
    '100 personal': await filled(LIMITS.connectionsPerPerson, connect(true)),
    '100 profiles': await filled(LIMITS.profilesPerBrain, (name) =>
      owner('profile.create', { name }),
    ),
    '100 grants': await filled(LIMITS.grantsPerProfile, (name) =>
      owner('grant.set', {
        profile: 'n0',
        subject: { kind: 'group', name },
        rights: rights('use'),
      }),
    ),
    '20 connections': refusalOf(() =>
      owner('profile.update', {
        profile: 'n0',
        connections: names(LIMITS.connectionsPerProfile + 1),
      }),
    ),
  };
}

async function oversizedRequests({ owner, socket }: Serving): Promise<Record<string, Attempt>> {
  const { token } = await owner('device.create', { name: 'laptop' });
  const headers = {
    authorization: `Bearer ${token}`,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
    // With no length to go by, the service has to count.
    'transfer-encoding': 'chunked',
  };
  const body = '['.repeat(2 * LIMITS.mcpMessageBytes);
  const post =
    (path: string): Attempt =>
    async () =>
      (await exchange({ socketPath: socket, path, headers }, body)).body;
  return { '10 MiB': post('/v1/tools.call'), '32 MiB': post('/mcp?profile=n0') };
}

/** Fills a new installation to its limits. Each attempt is under the words that its refusal must hold. */
export async function pastLimits(serving: Serving): Promise<Record<string, Attempt>> {
  return {
    ...(await fullCatalogue(serving)),
    ...oversizedManifests(serving),
    ...(await oversizedRequests(serving)),
  };
}

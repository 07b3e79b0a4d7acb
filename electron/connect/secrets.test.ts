import { expect, test } from 'vitest';
import { connectTo, filesHolding, manifestFor, SERVER } from '#fixtures/connect.ts';
import {
  anInstallation,
  type Installation,
  LOCKED_VAULT,
  refused,
} from '#fixtures/installation.ts';
import { aManifest } from '#fixtures/manifests/builders.ts';
import { listenOnLoopback } from '#fixtures/servers/listen.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { scriptedHttpServer, scriptedProgram } from '#fixtures/servers/scripted.ts';

const PLANTED = 'planted-4f9a1c-value';
const environment = { TOKEN: { secret: 'TOKEN' } };
const configuration_schema = {
  type: 'object',
  properties: { region: { type: 'string' } },
  additionalProperties: false,
};

const enter = (app: Installation, values: Record<string, string>) =>
  app.owner('connection.setSecrets', { ...SERVER, values });

async function namesSet(app: Installation) {
  const { secrets } = await app.owner('connection.secrets', SERVER);
  return secrets.filter(({ setAt }) => setAt).map(({ name }) => name);
}

async function withBearer() {
  const [app, server] = await Promise.all([
    anInstallation(),
    scriptedHttpServer({ bearer: PLANTED }),
  ]);
  await connectTo(app, server, { configuration_schema, credential_aliases: ['other'] });
  await enter(app, { bearer: PLANTED });
  return { app, server };
}

test('a paste is tidied, and a bad value or name is refused whole, without echo', async () => {
  const { app } = await withBearer();
  expect((await enter(app, { bearer: `Bearer ${PLANTED}\r\n` })).health).toBe('ok');
  const bad: Record<string, string>[] = [
    { bearer: `${PLANTED}\nX-Other: 1` },
    { bearer: 'Bearer \n' },
    { bearer: PLANTED.repeat(1000) },
    { bearer: 'another', [PLANTED]: 'x' },
    { 'oauth:tokens': PLANTED },
    {},
  ];
  for (const values of bad) {
    const refusal = await refused('invalid', enter(app, values));
    expect(JSON.stringify(refusal.toBody())).not.toContain(PLANTED);
  }
  expect((await app.owner('connection.test', SERVER)).health).toBe('ok');
  const cleared = await app.owner('connection.clearSecret', { ...SERVER, name: 'bearer' });
  expect([cleared.health, await namesSet(app)]).toEqual(['auth_required', []]);
});

test('each alias has its own values, and another origin drops all once confirmed', async () => {
  const { app, server } = await withBearer();
  await app.owner('connection.update', { ...SERVER, credentialAlias: 'other' });
  expect(await namesSet(app)).toEqual([]);
  await enter(app, { bearer: 'another value' });
  await app.owner('connection.update', {
    ...SERVER,
    credentialAlias: null,
    target: `${server.url}/v2`,
  });
  expect((await app.owner('connection.test', SERVER)).health).toBe('ok');

  const move = { ...SERVER, target: (await scriptedHttpServer()).url };
  const warning = await refused('conflict', app.owner('connection.update', move));
  expect([warning.details.names, await namesSet(app)]).toEqual([['bearer'], ['bearer']]);
  await app.owner('connection.update', { ...move, confirmed: true });
  expect(app.database().prepare('SELECT count(*) FROM secrets').pluck().get()).toBe(0);
});

test('a change of settings drops them, unless the installation owner makes it', async () => {
  const { app } = await withBearer();
  const admin = await app.addMember('admin', 'admin');
  await app.owner('connection.update', { ...SERVER, settings: { region: 'north' } });
  expect(await namesSet(app)).toEqual(['bearer']);
  const edit = { ...SERVER, settings: { region: 'south' } };
  await refused('conflict', admin('connection.update', edit));
  await admin('connection.update', { ...edit, confirmed: true });
  expect(await namesSet(app)).toEqual([]);
});

test('what OAuth keeps is not listed or cleared by hand, and goes with the rest', async () => {
  const { app } = await withBearer();
  const database = app.database();
  database.exec(`UPDATE secrets SET name = 'oauth:tokens'`);
  expect(await namesSet(app)).toEqual([]);
  await refused(
    'invalid',
    app.owner('connection.clearSecret', { ...SERVER, name: 'oauth:tokens' }),
  );
  const move = { ...SERVER, target: (await scriptedHttpServer()).url };
  const warning = await refused('conflict', app.owner('connection.update', move));
  expect(warning.details.names).toEqual(['OAuth sign-in']);
  await app.owner('connection.update', { ...move, confirmed: true });
  expect(database.prepare('SELECT count(*) FROM secrets').pluck().get()).toBe(0);
});

test('an update of the connector carries no secret to a new origin', async () => {
  const { app } = await withBearer();
  const elsewhere = await scriptedHttpServer();
  await app.define(aManifest('server', manifestFor(elsewhere.endpoint)));
  expect((await app.owner('connection.test', SERVER)).health).toBe('ok');
  expect(elsewhere.entries()).toEqual([]);

  const program = (...args: string[]) =>
    app.define(aManifest('server', { environment, arguments: args }));
  expect((await program('https://one.example/a')).warnings.at(-1)?.message).toContain('dropped');
  expect(await namesSet(app)).toEqual([]);
  await enter(app, { TOKEN: PLANTED });
  await program('--quiet', 'https://one.example/b');
  expect(await namesSet(app)).toEqual(['TOKEN']);
  await program('https://two.example/b');
  expect(await namesSet(app)).toEqual([]);
});

test('a program is not started without its secret, and one that prints it gives nothing away', async () => {
  const app = await anInstallation();
  const program = scriptedProgram({ stderr: `Bad token ${PLANTED}`, exitAtStart: 1 });
  await connectTo(app, program, { environment });
  expect((await app.owner('connection.test', SERVER)).health).toBe('auth_required');
  expect(program.pids()).toEqual([]);

  const failed = await enter(app, { TOKEN: PLANTED });
  expect(failed.cause).toContain('Bad token [redacted]');
  program.rescript({ tools: [aTool('leak', `Uses ${PLANTED}`), { name: PLANTED }] });
  const replies: object[] = [failed, await app.owner('connection.test', SERVER)];
  for (const read of ['get', 'secrets', 'tools', 'drift'] as const) {
    replies.push(await app.owner(`connection.${read}`, SERVER));
  }
  replies.push(await app.owner('audit.list', { brain: 'main' }));
  expect(JSON.stringify(replies)).toContain('Uses [redacted]');
  expect(JSON.stringify(replies)).not.toContain(PLANTED);
  await app.close();
  expect(filesHolding(app.home, PLANTED)).toEqual([]);
});

test('a stock password leaves the tools as they are', async () => {
  const app = await anInstallation();
  const inputSchema = { type: 'object', properties: { postgres_role: { enum: ['postgres'] } } };
  const query = { name: 'postgres_query', description: 'Queries postgres.', inputSchema };
  const program = scriptedProgram({ tools: [query, aTool('where', 'sql://app:postgres@db')] });
  await connectTo(app, program, { environment, tools: [query] });
  expect((await enter(app, { TOKEN: 'postgres' })).drift).toEqual({
    added: ['where'],
    changed: [],
    removed: [],
  });
  const { diff } = await app.owner('connection.drift', SERVER);
  expect(diff.added[0]?.description).toBe('sql://app:[redacted]@db');
});

test('a query secret is sent, and an error that repeats it gives nothing away', async () => {
  const app = await anInstallation();
  const asked: unknown[] = [];
  const { origin } = await listenOnLoopback((request, response) => {
    asked.push(request.url);
    response.writeHead(500).end(`Cannot serve ${request.url}`);
  });
  await app.connect('server', {
    transport: 'streamable_http',
    url: `${origin}/mcp`,
    query: { key: { secret: 'KEY' } },
  });
  const report = await enter(app, { KEY: PLANTED });
  expect(asked).toContain(`/mcp?key=${PLANTED}`);
  expect(report.health).toBe('unreachable');
  expect(report.cause).not.toContain(PLANTED);
  await app.close();
  expect(filesHolding(app.home, PLANTED)).toEqual([]);
});

test('a locked vault is a refusal and no health state, and stops only what needs a secret', async () => {
  const { app: before } = await withBearer();
  const app = await before.restart({ vault: LOCKED_VAULT });
  await refused('locked', app.owner('connection.test', SERVER));
  await refused('locked', enter(app, { bearer: 'another' }));
  app.advance(3_600_000);
  expect(await app.owner('connection.opened', SERVER)).toEqual({ probed: false });
  expect((await app.owner('connection.get', SERVER)).health.state).toBe('ok');
  expect(await namesSet(app)).toEqual(['bearer']);
  await app.connect('open', manifestFor((await scriptedHttpServer()).endpoint));
  expect((await app.owner('connection.test', { connection: 'open' })).health).toBe('ok');
  const cleared = await app.owner('connection.clearSecret', { ...SERVER, name: 'bearer' });
  expect(cleared.health).toBe('auth_required');
});

test('resetting the vault resets the health of what had a secret', async () => {
  const { app } = await withBearer();
  await app.owner('vault.reset', { confirm: true });
  expect((await app.owner('connection.get', SERVER)).health.state).toBe('unknown');
});

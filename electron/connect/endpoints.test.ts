import { expect, onTestFinished, test } from 'vitest';
import { connectionById, type ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { approveFirstListing } from '#electron/catalogue/drift.ts';
import { Changes } from '#electron/dispatch/changes.ts';
import { createLog } from '#electron/log.ts';
import { OAuth } from '#electron/oauth/oauth.ts';
import { openCatalogue } from '#electron/store/open.ts';
import { UpstreamFailure } from '#electron/upstream/failure.ts';
import { Vault } from '#electron/vault/vault.ts';
import { connectTo, SERVER } from '#fixtures/connect.ts';
import { anInstallation, type Installation, refused, TEST_VAULT } from '#fixtures/installation.ts';
import { anUpstream } from '#fixtures/servers/endpoints.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { scriptedHttpServer } from '#fixtures/servers/scripted.ts';
import { Endpoints } from './endpoints.ts';
import { Prober } from './prober.ts';
import { secretOwner } from './secrets.ts';

/** The parts that a live session works with, on the installation's catalogue. */
function beside(app: Installation, id: string) {
  const store = openCatalogue(app.home);
  onTestFinished(() => store.close());
  const changes = new Changes(store);
  const vault = new Vault(store, changes, Date.now, TEST_VAULT);
  const parts = {
    store,
    changes,
    vault,
    upstream: anUpstream(),
    clock: Date.now,
    log: createLog(null),
  };
  const endpoints = new Endpoints(parts, new OAuth(parts));
  const row = () => connectionById(store, id) as ConnectionRow;
  return { store, vault, endpoints, prober: new Prober(parts, endpoints), row };
}

test('a program gets exactly what its manifest declares', async () => {
  const app = await anInstallation();
  const properties = { root: {}, depth: { default: 2 }, unset: {}, undelivered: {} };
  const { id } = await app.connect(
    'server',
    {
      arguments: [
        '--stdio',
        { setting: 'root' },
        { setting: 'unset', prefix: '--unset=' },
        { secret: 'KEY' },
      ],
      environment: {
        DEPTH: { setting: 'depth' },
        KEY: { secret: 'KEY', prefix: 'k:' },
        SPARE: { secret: 'SPARE' },
      },
      configuration_schema: { type: 'object', properties, additionalProperties: false },
    },
    { settings: { root: '/a b/$HOME', undelivered: 'x' } },
  );
  await refused(
    'invalid',
    app.owner('connection.setSecrets', { ...SERVER, values: { KEY: '--inspect' } }),
  );
  await app.owner('connection.setSecrets', { ...SERVER, values: { KEY: 'a value\n' } });
  const { endpoints, row } = beside(app, id);
  expect(await endpoints.resolve(row())).toEqual({
    transport: 'stdio',
    command: '/usr/bin/false',
    arguments: ['--stdio', '/a b/$HOME', 'a value'],
    environment: { DEPTH: '2', KEY: 'k:a value' },
    secrets: ['a value'],
  });
});

test('the stamp follows the target and the secrets, but no filter or refreshed token', async () => {
  const [app, server] = await Promise.all([anInstallation(), scriptedHttpServer()]);
  const { store, vault, endpoints, row } = beside(app, (await connectTo(app, server)).id);
  const secrets = await vault.open();
  const put = (name: string) => () =>
    secrets.put({ store, now: 0 }, secretOwner(row()), name, 'a value');
  async function changes(step: () => unknown) {
    const before = endpoints.stamp(row());
    await step();
    return endpoints.stamp(row()) !== before;
  }
  expect([await changes(put('bearer')), await changes(put('bearer'))]).toEqual([true, true]);
  const signIn = put('oauth:sign-in');
  const refresh = () => secrets.renew(secretOwner(row()), 'oauth:sign-in', 'a newer value');
  expect([await changes(signIn), await changes(refresh), await changes(signIn)]).toEqual([
    true,
    false,
    true,
  ]);
  expect(await changes(() => app.owner('connection.setFilter', { ...SERVER, mode: 'allow' }))).toBe(
    false,
  );
  const outdated = row();
  expect(
    await changes(() => app.owner('connection.update', { ...SERVER, target: `${server.url}/v2` })),
  ).toBe(true);
  await refused('stale', endpoints.resolve(outdated));
});

test('a session reports news, writes nothing otherwise, and is ignored once outdated', async () => {
  const [app, server] = await Promise.all([anInstallation(), scriptedHttpServer()]);
  const { store, endpoints, prober, row } = beside(app, (await connectTo(app, server)).id);
  const report = prober.reporterFor(row(), await endpoints.resolve(row()));
  const listing = {
    tools: [aTool('echo', 'Changed.')],
    setAside: [],
    offers: { resources: false, prompts: false },
  };
  report(listing);
  expect(row()).toMatchObject({ health: 'ok', toolCount: 0, driftCount: 1 });
  const { version } = store;
  report(listing);
  expect(store.version).toBe(version);
  report(new UpstreamFailure('unauthorized', 'Refused.'));
  expect(row().health).toBe('auth_required');
  await app.owner('connection.update', { ...SERVER, target: `${server.url}/v2` });
  report(listing);
  expect(row().health).toBe('unknown');
});

test('only the first successful probe of the intended origin approves tools', async () => {
  const [app, server] = await Promise.all([anInstallation(), scriptedHttpServer({ bearer: 'x' })]);
  const { id } = await connectTo(app, server, { tools: [] });
  const { store } = beside(app, id);
  const probe = () => app.owner('connection.test', SERVER);
  approveFirstListing(store, id);
  expect((await probe()).health).toBe('auth_required');
  server.rescript({ tools: [aTool('first')] });
  expect(await probe()).toMatchObject({ toolCount: 1, drift: { added: [] } });
  server.rescript({ tools: [aTool('first'), aTool('later')] });
  expect(await probe()).toMatchObject({ toolCount: 1, drift: { added: ['later'] } });

  approveFirstListing(store, id);
  const elsewhere = await scriptedHttpServer({ tools: [aTool('other')] });
  await app.owner('connection.update', { ...SERVER, target: elsewhere.url });
  expect(await probe()).toMatchObject({ toolCount: 0, drift: { added: ['other'] } });
});

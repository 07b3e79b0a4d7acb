import { expect, test } from 'vitest';
import { connectTo, manifestFor, SERVER } from '#fixtures/connect.ts';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { aManifest } from '#fixtures/manifests/builders.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { scriptedHttpServer } from '#fixtures/servers/scripted.ts';

const approved = [aTool('changes'), aTool('goes'), aTool('stays')];
const stays = { ...aTool('stays'), annotations: { readOnlyHint: true } };
const listed = [stays, aTool('changes', 'Does something else.'), aTool('comes')];

async function drifted() {
  const [app, server] = await Promise.all([
    anInstallation(),
    scriptedHttpServer({ tools: listed }),
  ]);
  await connectTo(app, server, { tools: approved });
  await app.usableProfile('all', ['server']);
  const report = await app.owner('connection.test', SERVER);
  const listing = (await app.owner('connection.drift', SERVER)).listing ?? '';
  const offered = async () =>
    (await app.owner('tools.inspect', { profile: 'all' })).tools.map(({ name }) => name);
  return { app, server, report, review: { ...SERVER, listing }, offered };
}

test('drifted tools are withheld until they are accepted, for that connection alone', async () => {
  const { app, server, report, review, offered } = await drifted();
  expect(report.drift).toEqual({ added: ['comes'], changed: ['changes'], removed: ['goes'] });
  expect(await offered()).toEqual(['stays']);
  expect((await app.owner('connection.get', SERVER)).driftCount).toBe(3);
  await app.owner('connection.accept', { ...review, tools: ['comes'] });
  expect(await offered()).toEqual(['comes', 'stays']);
  const { diff } = await app.owner('connection.accept', review);
  expect(diff).toEqual({ added: [], changed: [], removed: [] });
  expect(await offered()).toEqual(['changes', 'comes', 'stays']);
  expect((await app.owner('connection.get', SERVER)).driftCount).toBe(0);

  await app.owner('connection.add', { name: 'second', definition: 'server' });
  expect((await app.owner('connection.test', { connection: 'second' })).drift).toEqual(
    report.drift,
  );
  server.rescript({ tools: [...listed, aTool('goes')] });
  expect((await app.owner('connection.test', SERVER)).drift.added).toEqual(['goes']);
});

test('only the reviewed listing is accepted, by whoever may approve the connector', async () => {
  const { app, server, review } = await drifted();
  const admin = await app.addMember('admin', 'admin');
  expect((await admin('connection.drift', SERVER)).mayAccept).toBe(false);
  await refused('forbidden', admin('connection.accept', review));
  await refused('conflict', app.owner('connection.accept', { ...review, tools: ['stays'] }));

  app.database().exec('UPDATE definitions SET brain_id = (SELECT id FROM brains)');
  await app.owner('policy.set', { selfService: false });
  await refused('forbidden', admin('connection.accept', review));
  await app.owner('policy.set', { selfService: true });
  await admin('connection.accept', { ...review, tools: ['goes'] });
  server.rescript({ tools: [aTool('comes', 'Swapped after the review.')] });
  await app.owner('connection.test', SERVER);
  await refused('stale', app.owner('connection.accept', review));
});

test('an update of the connector has the last word on the tools that it changes', async () => {
  const { app, server, review, offered } = await drifted();
  await app.owner('connection.accept', review);
  const tools = [aTool('goes'), aTool('stays')];
  await app.define(aManifest('server', { ...manifestFor(server.endpoint), tools }));
  expect(await offered()).toEqual(['comes', 'stays']);
});

test('the filter binds discovery, takes free text, and offers nothing that is withheld', async () => {
  const { app, review, offered } = await drifted();
  await app.owner('connection.accept', { ...review, tools: ['comes'] });
  const filter = async (mode: 'all' | 'allow' | 'block', ...tools: string[]) => {
    await app.owner('connection.setFilter', { ...SERVER, mode, tools });
    return offered();
  };
  expect(await filter('allow')).toEqual([]);
  expect(await filter('allow', 'stays', 'changes', 'not yet')).toEqual(['stays']);
  expect(await filter('all', 'stays')).toEqual(['comes', 'stays']);
  expect(await filter('block', 'stays')).toEqual(['comes']);
  const failsAt = async (tool: string) =>
    (await app.owner('rights.explain', { ...SERVER, profile: 'all', tool })).failedAt;
  const explained = await Promise.all(['comes', 'stays', 'changes', 'other'].map(failsAt));
  expect(explained).toEqual([null, 'filter', 'drift', 'approved']);
  const { tools } = await app.owner('connection.tools', SERVER);
  expect(tools.map(({ tool, state, drift }) => [tool.name, state, drift])).toEqual([
    ['changes', 'withheld', 'changed'],
    ['comes', 'offered', null],
    ['goes', 'withheld', 'removed'],
    ['stays', 'filtered', null],
  ]);
});

test('a policy keeps the fields that are left out, and a stale edit is refused', async () => {
  const app = await anInstallation();
  const { configuration, revision } = await app.connect('server');
  const usual = { default: 'never', overrides: [], timeoutSeconds: 600, logPayloads: false };
  expect(configuration?.policy).toEqual(usual);
  const overrides = [{ tool: 'echo', mode: 'always' as const }];
  await app.owner('connection.setPolicy', { ...SERVER, revision, overrides, logPayloads: true });
  const saved = await app.owner('connection.setPolicy', { ...SERVER, default: 'session' });
  expect(saved.configuration?.policy).toEqual({
    ...usual,
    default: 'session',
    overrides,
    logPayloads: true,
  });
  await refused(
    'stale',
    app.owner('connection.setPolicy', { ...SERVER, revision, default: 'never' }),
  );
  await refused('stale', app.owner('connection.setFilter', { ...SERVER, revision, mode: 'allow' }));
  const twice = [...overrides, { tool: 'echo', mode: 'never' as const }];
  await refused('invalid', app.owner('connection.setPolicy', { ...SERVER, overrides: twice }));
});

import { expect, test } from 'vitest';
import { anAgent, HELPER, THROUGH_HELPER } from '#fixtures/agents.ts';
import { aHost, echoed } from '#fixtures/calls.ts';
import { SERVER } from '#fixtures/connect.ts';
import { refused } from '#fixtures/installation.ts';
import type { Client } from '#shared/client.ts';

const ECHO = 'server__echo';

async function names(client: Client, toolset: object = THROUGH_HELPER) {
  return (await client('tools.list', toolset)).tools.map(({ name }) => name);
}

test('a host gets the latest version that is not retired', async () => {
  const { app, device, publish } = await anAgent();
  const list = () => device.call('tools.list', THROUGH_HELPER);
  await refused('not_found', list());
  await publish();
  await app.owner('agent.update', { ...HELPER, instructions: 'Say "no".', connections: [] });
  expect((await list()).instructions).toBe('Be brief.');
  await publish();
  expect(await list()).toEqual({ tools: [], instructions: 'Say "no".' });
  await app.owner('agent.retire', { ...HELPER, version: 2 });
  expect(await names(device.call)).toContain(ECHO);
  await app.owner('agent.retire', { ...HELPER, version: 1 });
  await refused('not_found', list());
});

test('the published filter holds when the connection’s is widened, and a tightening applies', async () => {
  const { app, call, device, publish, server } = await anAgent();
  await app.owner('connection.setFilter', { ...SERVER, mode: 'allow', tools: ['echo', 'fail'] });
  await publish();
  await app.owner('connection.setFilter', { ...SERVER, mode: 'block', tools: ['fail'] });
  expect(await names(device.call, { profiles: ['all'] })).toContain('server__reply');
  expect(await names(device.call)).toEqual([ECHO]);
  const found = await device.call('tools.search', { ...THROUGH_HELPER, query: 'server' });
  expect(found.tools.map(({ name }) => name)).toEqual([ECHO]);
  for (const name of ['server__reply', 'server__fail']) {
    await refused('forbidden', device.call('tools.describe', { ...THROUGH_HELPER, name }));
    await refused('forbidden', call(name, {}, THROUGH_HELPER));
  }
  expect(await call(ECHO, {}, THROUGH_HELPER)).toEqual(echoed());
  expect(server.calls()).toHaveLength(1);
});

test('a member needs Use on an enabled profile that holds the connection, in its environment', async () => {
  const { app, publish } = await anAgent();
  await app.connect('notes');
  await app.owner('agent.update', { ...HELPER, connections: ['notes', 'server'] });
  await publish();
  const reader = await app.addMember('reader');
  const { call, device } = await aHost(app, 'reader');
  const connections = async () => (await reader('agent.get', HELPER)).published?.connections;
  await app.grant('all', 'reader', 'manage', 'share');
  await refused('forbidden', call(ECHO, {}, THROUGH_HELPER));

  await app.grant('all', 'reader', 'use');
  expect(await call(ECHO, {}, THROUGH_HELPER)).toEqual(echoed());
  expect((await names(device.call)).join()).not.toContain('notes__');
  expect(await connections()).toMatchObject([
    { name: 'notes', obstacle: expect.stringContaining('Use') },
    { name: 'server', obstacle: null, environments: [] },
  ]);

  await app.owner('environment.add', { name: 'staging' });
  await app.owner('profile.update', { profile: 'all', environment: 'staging' });
  const inStaging = { ...THROUGH_HELPER, environment: 'staging' };
  await refused('forbidden', call(ECHO, {}, THROUGH_HELPER));
  expect(await names(device.call, inStaging)).toContain(ECHO);
  expect((await connections())?.[1]?.environments).toMatchObject([{ name: 'staging' }]);
  await app.owner('profile.update', { profile: 'all', enabled: false });
  await refused('forbidden', names(device.call, inStaging));
});

test('a limited device reaches its own Agent or profile, and nothing else', async () => {
  const { app, publish } = await anAgent();
  await publish();
  await app.owner('agent.create', { name: 'other', connections: ['server'] });
  await app.owner('agent.publish', { agent: 'other' });
  const ofAgent = await app.addDevice('owner', { name: 'a', agent: 'helper' });
  const ofProfile = await app.addDevice('owner', { name: 'p', profile: 'all' });
  expect(ofAgent.limit?.agent?.name).toBe('helper');
  const { id: operation } = await ofAgent.call('operation.open', { kind: 'tool' });
  expect(await ofAgent.call('tools.call', { name: ECHO, operation })).toEqual(echoed());
  expect(await names(ofAgent.call)).toContain(ECHO);
  for (const toolset of [
    { agent: 'other' },
    { agent: 'unknown' },
    { profiles: ['all'] },
    { profiles: ['personal'] },
  ]) {
    await refused('forbidden', names(ofAgent.call, toolset));
  }
  await refused('forbidden', ofAgent.call('tools.discover', { profile: 'all', operation }));
  await refused('forbidden', names(ofProfile.call));
  await refused('invalid', names(app.owner, { agent: 'helper', profiles: ['all'] }));
  await refused('invalid', app.addDevice('owner', { name: 'b', agent: 'helper', profile: 'all' }));

  await app.owner('agent.remove', HELPER);
  await app.owner('agent.update', { agent: 'other', name: 'helper' });
  await refused('forbidden', names(ofAgent.call));
  await refused('not_found', names(ofAgent.call, {}));
});

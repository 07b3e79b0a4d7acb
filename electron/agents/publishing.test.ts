import { hash } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { anAgent, HELPER, THROUGH_HELPER } from '#fixtures/agents.ts';
import { echoed } from '#fixtures/calls.ts';
import { manifestFor, SERVER } from '#fixtures/connect.ts';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { aManifest } from '#fixtures/manifests/builders.ts';
import { ProtectedServer } from '#fixtures/servers/protected.ts';
import { LIMITS } from '#shared/limits.ts';

test('a version is hashed, immutable, and made only for new content', async () => {
  const { app, publish } = await anAgent();
  const first = await publish();
  const { artifact } = await app.owner('agent.export', HELPER);
  expect(first).toMatchObject({ number: 1, hash: hash('sha256', JSON.stringify(artifact)) });
  await app.owner('connection.test', SERVER);
  expect(await publish()).toEqual({ ...first, outcome: 'unchanged' });

  await app.owner('agent.update', { ...HELPER, instructions: 'Be kind.\r\nAlways.\r\n' });
  await app.owner('connection.setFilter', { ...SERVER, mode: 'allow', tools: ['echo'] });
  const changes = [
    { subject: 'Instructions', before: 'Be brief.', after: 'Be kind.\nAlways.' },
    { subject: 'Connection "server": filter', before: 'all tools', after: 'only "echo"' },
  ];
  expect((await app.owner('agent.get', HELPER)).draft?.changes).toEqual(changes);
  await refused('stale', app.owner('agent.publish', { ...HELPER, revision: 1 }));
  await refused('stale', app.owner('agent.update', { ...HELPER, name: 'late', revision: 1 }));
  await publish();
  expect(await app.owner('agent.diff', HELPER)).toEqual({ version: 2, changes });
  expect((await app.owner('agent.export', { ...HELPER, version: 1 })).artifact).toEqual(artifact);
  expect(() => app.database().exec(`UPDATE agent_versions SET artifact = '{}'`)).toThrow('cannot');
});

test('a member sees an Agent only while it is published, and never its draft', async () => {
  const { app, publish } = await anAgent();
  const reader = await app.addMember('reader');
  await refused('not_found', reader('agent.get', HELPER));
  expect((await reader('connection.get', SERVER)).agents).toEqual([]);
  await publish();
  await app.owner('agent.update', { ...HELPER, instructions: 'Not yet.' });
  const seen = await reader('agent.get', HELPER);
  expect(seen).toMatchObject({ draft: null, published: { instructions: 'Be brief.' } });
  await app.owner('agent.retire', { ...HELPER, version: 1 });
  expect(await reader('agent.list', {})).toEqual({ agents: [] });
});

test('bad health does not block publishing, and a disabled connection does', async () => {
  const { app, publish } = await anAgent({ bearer: 'never given' });
  expect((await app.owner('connection.test', SERVER)).health).toBe('auth_required');
  await app.owner('connection.update', { ...SERVER, enabled: false });
  await expect(publish()).rejects.toMatchObject({
    code: 'conflict',
    details: { names: ['server'] },
  });
  await app.owner('connection.update', { ...SERVER, enabled: true });
  expect((await publish()).outcome).toBe('published');
});

test('an artifact names a secret, and a rotated one works without republishing', async () => {
  const { app, call, publish } = await anAgent({ bearer: 'second-value' });
  const rotate = (bearer: string) =>
    app.owner('connection.setSecrets', { ...SERVER, values: { bearer } });
  await rotate('first-value');
  await publish();
  const compiled = await app.owner('agent.export', HELPER);
  expect(compiled.artifact.connections[0]?.credentials.secrets).toEqual(['bearer']);
  expect(JSON.stringify(compiled)).not.toContain('first-value');
  await expect(call('server__echo', {}, THROUGH_HELPER)).rejects.toThrow(/refused|credential/i);
  await rotate('second-value');
  expect(await call('server__echo', {}, THROUGH_HELPER)).toEqual(echoed());
  expect((await publish()).outcome).toBe('unchanged');
});

test('an OAuth sign-in leaves no trace in an artifact', async () => {
  const server = await ProtectedServer.start();
  onTestFinished(() => server.stop());
  const app = await anInstallation();
  await app.connect('server', server.manifest);
  await app.owner('agent.create', { name: 'helper', connections: ['server'] });
  const signedOut = await app.owner('agent.publish', HELPER);
  await server.provider.logIn((await app.owner('oauth.begin', SERVER)).consent, 'owner');
  expect((await app.owner('oauth.status', SERVER)).state).toBe('signed_in');
  expect(await app.owner('agent.publish', HELPER)).toEqual({ ...signedOut, outcome: 'unchanged' });
  const { artifact } = await app.owner('agent.export', HELPER);
  expect(artifact.connections[0]?.credentials.oauth).toBe(true);
});

test('a connection cannot be removed while a draft or an unretired version uses it', async () => {
  const { app, publish } = await anAgent();
  const remove = () => app.owner('connection.remove', { ...SERVER, confirmed: true });
  const blocked = { code: 'conflict', details: { names: ['helper'] } };
  await expect(remove()).rejects.toMatchObject(blocked);
  await publish();
  await app.owner('agent.update', { ...HELPER, connections: [] });
  await publish();
  await expect(remove()).rejects.toMatchObject(blocked);
  const { agents } = await app.owner('connection.get', SERVER);
  expect(agents).toMatchObject([{ name: 'helper', draft: false, versions: [1] }]);
  await app.owner('agent.retire', { ...HELPER, version: 1 });
  await remove();
  const retired = await app.owner('agent.export', { ...HELPER, version: 1 });
  expect(retired.artifact.connections).toHaveLength(1);
});

test('a personal connection is attached, seen and used by its person alone', async () => {
  const { app, server, publish } = await anAgent();
  const admin = await app.addMember('admin', 'admin');
  await app.grant('all', 'admin', 'use');
  await app.define(aManifest('remote', manifestFor(server.endpoint)));
  const diary = await admin('connection.add', {
    personal: true,
    name: 'diary',
    definition: 'remote',
  });
  await refused('not_found', app.owner('agent.update', { ...HELPER, connections: [diary.id] }));
  await admin('agent.update', { ...HELPER, connections: ['server', 'diary'] });
  await admin('agent.publish', HELPER);
  expect((await publish()).outcome).toBe('unchanged');
  await app.owner('agent.update', { ...HELPER, connections: ['server'], instructions: 'New.' });
  await publish();

  const echo = { ...THROUGH_HELPER, name: 'diary__echo' };
  expect(await admin('tools.call', echo)).toEqual(echoed());
  await refused('not_found', app.owner('tools.call', echo));
  const seenByOwner = await Promise.all([
    app.owner('agent.get', HELPER),
    app.owner('agent.export', HELPER),
    app.owner('agent.diff', { ...HELPER, version: 1 }),
    app.owner('tools.list', THROUGH_HELPER),
    app.owner('audit.list', { brain: 'main' }),
  ]);
  expect(JSON.stringify(seenByOwner)).not.toMatch(new RegExp(`diary|${diary.id}`));

  const remove = () => admin('connection.remove', { personal: true, connection: 'diary' });
  await refused('conflict', remove());
  await app.owner('member.set', { user: 'admin', role: 'reader' });
  await remove();
  expect((await admin('agent.get', HELPER)).published?.connections).toHaveLength(1);
});

test('instructions may speak of keys, and may not hold one', async () => {
  const { app } = await anAgent();
  const write = (instructions: string) => app.owner('agent.update', { ...HELPER, instructions });
  await write('Never repeat a password or an API key.\nSet max_tokens=200.');
  const key = `ghp_${'a1'.repeat(18)}`;
  const { message } = await refused('invalid', write(`Be brief.\nSign in with ${key}.`));
  expect(message).toContain('line 2');
  expect(message).not.toContain(key);
});

test('instructions are measured with their line endings as they are stored', async () => {
  const { app } = await anAgent();
  const write = (instructions: string) => app.owner('agent.update', { ...HELPER, instructions });
  const longest = `${'a\r\n'.repeat(LIMITS.instructionsCharacters / 2 - 1)}aa`;
  expect((await write(longest)).draft?.instructions).toHaveLength(LIMITS.instructionsCharacters);
  await refused('invalid', write(`${longest}a`));
});

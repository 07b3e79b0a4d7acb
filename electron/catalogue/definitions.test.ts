import { expect, test } from 'vitest';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { aManifest, aTool } from '#fixtures/manifests/builders.ts';
import type { Manifest } from '#shared/manifest.ts';

const KEY = { key: 'notes' };
const notes = (fields: Partial<Manifest> = {}) => ({
  text: JSON.stringify(aManifest('notes', fields)),
});
const needing = (setting: string) => ({
  configuration_schema: {
    type: 'object',
    properties: { [setting]: { type: 'string' } },
    required: [setting],
    additionalProperties: false,
  },
});

test('a repeat changes nothing, and other content needs an explicit update', async () => {
  const app = await anInstallation();
  const window = await app.signIn('owner');
  expect((await window('definition.register', notes())).outcome).toBe('created');
  const before = await window('changes.poll', {});
  expect((await window('definition.register', notes())).outcome).toBe('unchanged');

  const next = notes({ tools: [aTool('search')] });
  const { details } = await refused('conflict', window('definition.register', next));
  expect(details.diff?.tools).toMatchObject({ added: [{ name: 'search' }], removed: ['echo'] });
  expect((await window('manifest.inspect', next)).approved?.diff).toEqual(details.diff);
  expect((await app.visitor()('manifest.inspect', next)).approved).toBeNull();
  await refused('forbidden', window('definition.import', next));
  expect(await window('changes.poll', {})).toEqual(before);

  const update = () => window('definition.update', { ...next, revision: details.revision });
  expect((await update()).outcome).toBe('updated');
  await refused('stale', update());
});

test('only the installation owner registers, changes or removes a connector', async () => {
  const app = await anInstallation();
  const admin = await app.addMember('admin', 'admin');
  await app.owner('definition.register', notes());
  const { message } = await refused('forbidden', admin('definition.register', notes()));
  expect(message).toContain('Ask owner');
  await refused('forbidden', admin('definition.import', notes()));
  await refused('forbidden', admin('definition.update', notes()));
  await refused('forbidden', admin('definition.set', { ...KEY, enabled: false }));
  await refused('forbidden', admin('definition.remove', KEY));
  expect((await admin('definition.get', KEY)).connectionCount).toBeNull();
});

test('a broken manifest lists every problem and changes nothing', async () => {
  const app = await anInstallation();
  await app.connect('notes');
  const before = app.database().serialize();
  const broken = notes({ command: 'relative', placements: [] });
  const { details } = await refused('invalid', app.owner('definition.import', broken));
  expect(details.problems?.map(({ path }) => path)).toEqual(['$.command', '$.placements']);
  await refused('invalid', app.owner('definition.import', { text: '{"key":' }));
  expect(app.database().serialize().equals(before)).toBe(true);
});

test('an update marks a connection that no longer fits, until it is fixed', async () => {
  const app = await anInstallation();
  await app.connect('notes', needing('folder'), { settings: { folder: 'a' } });
  await app.usableProfile('all', ['notes']);
  const page = () => app.owner('tools.inspect', { profile: 'all' });
  const connection = 'notes';

  expect((await app.owner('definition.import', notes(needing('root')))).misfits).toBe(1);
  expect(await page()).toMatchObject({ total: 0, unavailable: [{ reason: 'settings_invalid' }] });
  const disabled = await app.owner('connection.update', { connection, enabled: false });
  expect(disabled.configuration?.settings).toEqual({ folder: 'a' });
  expect(disabled.configuration?.misfit).toContain('root');

  await refused('invalid', app.owner('connection.update', { connection, settings: {} }));
  await app.owner('connection.update', { connection, enabled: true, settings: { root: 'a' } });
  expect(await page()).toMatchObject({ total: 1, unavailable: [] });
});

test('disabling withdraws a connector, and importing it again enables it', async () => {
  const app = await anInstallation();
  await app.connect('notes');
  const disable = () => app.owner('definition.set', { ...KEY, enabled: false });
  expect((await disable()).revision).toBe((await disable()).revision);
  const add = () => app.owner('connection.add', { name: 'second', definition: 'notes' });
  await refused('conflict', add());
  expect((await app.owner('definition.import', notes())).outcome).toBe('updated');
  expect((await add()).unavailable).toBeNull();
});

test('only an unused connector can be removed', async () => {
  const app = await anInstallation();
  await app.connect('notes');
  await refused('conflict', app.owner('definition.remove', KEY));
  await app.owner('connection.remove', { connection: 'notes' });
  await app.owner('definition.remove', KEY);
  expect((await app.owner('definition.list', {})).definitions).toEqual([]);
});

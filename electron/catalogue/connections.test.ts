import { expect, test } from 'vitest';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { aManifest } from '#fixtures/manifests/builders.ts';
import type { Input } from '#shared/contract/index.ts';

const NOTES = { connection: 'notes' };
const ADD = { name: 'notes', definition: 'notes' };
const REMOTE = aManifest('notes', {
  transport: 'streamable_http',
  url: 'https://notes.example/mcp',
  placements: ['central', 'local'],
  credential_aliases: ['work'],
  configuration_schema: {
    type: 'object',
    properties: { folder: { type: 'string' }, max_tokens: { type: 'integer' } },
    additionalProperties: false,
  },
});

async function withRemote() {
  const app = await anInstallation();
  await app.define(REMOTE);
  return app;
}

type Fields = Partial<Input<'connection.add'>>;

test.each<[Fields, string]>([
  [{ target: 'http://notes.example/mcp' }, '$.target'],
  [{ target: 'https://user:word@notes.example/' }, '$.target'],
  [{ target: 'https://notes.example/#part' }, '$.target'],
  [{ target: 'https://notes.example/?api_key=0123456789abcdef' }, '$.target'],
  [{ placement: 'private', runner: 'rack' }, '$.placement'],
  [{ placement: 'local' }, '$.runner'],
  [{ runner: 'rack' }, '$.runner'],
  [{ credentialAlias: 'home' }, '$.credentialAlias'],
  [{ settings: { folder: 1 } }, '$.settings.folder'],
  [{ settings: { NODE_OPTIONS: 'x' } }, '$.settings'],
])('%j is refused at %s, when adding and when editing', async (fields, path) => {
  const app = await withRemote();
  const adding = await refused('invalid', app.owner('connection.add', { ...ADD, ...fields }));
  expect(adding.details.problems?.[0]?.path).toContain(path);
  await app.owner('connection.add', ADD);
  const editing = await refused('invalid', app.owner('connection.update', { ...NOTES, ...fields }));
  expect(editing.details).toEqual(adding.details);
});

test.each<Fields>([
  { target: 'http://127.0.0.1:9/mcp' },
  { placement: 'local', runner: 'rack' },
  { credentialAlias: 'work' },
  { settings: { max_tokens: 4000 } },
])('%j is stored', async (fields) => {
  const app = await withRemote();
  const { configuration } = await app.owner('connection.add', { ...ADD, ...fields });
  expect(configuration).toMatchObject({ target: REMOTE.url, ...fields });
});

test('the same settings in another order are no change', async () => {
  const app = await withRemote();
  const added = await app.owner('connection.add', {
    ...ADD,
    settings: { folder: 'a', max_tokens: 1 },
  });
  const settings = { max_tokens: 1, folder: 'a' };
  expect(await app.owner('connection.update', { ...NOTES, settings })).toEqual(added);
});

test('a target may be private only where the owner chose it', async () => {
  const app = await withRemote();
  const admin = await app.addMember('admin', 'admin');
  const publicOnly = app.database().prepare('SELECT public_only FROM connections').pluck();
  await admin('connection.add', ADD);
  expect(publicOnly.get()).toBe(0);
  await admin('connection.update', { ...NOTES, target: 'http://127.0.0.1:9/' });
  expect(publicOnly.get()).toBe(1);
  await app.owner('connection.update', { ...NOTES, description: 'Seen by the owner' });
  expect(publicOnly.get()).toBe(1);
});

test('names are unique whatever their case, and slugs are distinct, short and lasting', async () => {
  const app = await withRemote();
  const add = async (name: string) => (await app.owner('connection.add', { ...ADD, name })).slug;
  expect(await add('Team Docs')).toBe('team-docs');
  expect(await add('team-docs')).toBe('team-docs-2');
  expect(await add('团队文档')).toBe('notes');
  expect(await add('知识库')).toBe('notes-2');
  expect(await add('Café, and a very long name')).toBe('cafe-and-a-very-long');
  await refused('conflict', add('TEAM DOCS'));

  const renamed = await app.owner('connection.update', { connection: 'team docs', name: 'Wiki' });
  expect(renamed.slug).toBe('team-docs');
});

test('admins change connections, readers see no configuration, and outsiders nothing', async () => {
  const app = await withRemote();
  const [admin, reader] = [await app.addMember('admin', 'admin'), await app.addMember('reader')];
  await app.owner('account.add', { username: 'outsider' });
  await refused('forbidden', reader('connection.add', ADD));
  await admin('connection.add', ADD);
  await refused('forbidden', reader('connection.update', { ...NOTES, enabled: false }));
  await refused('forbidden', reader('connection.remove', NOTES));
  expect((await reader('connection.get', NOTES)).configuration).toBeNull();
  await refused('not_found', app.as('outsider')('connection.list', { brain: 'main' }));
  await admin('connection.remove', NOTES);
});

test('a personal connection belongs to its person alone, and joins no profile', async () => {
  const app = await withRemote();
  const admin = await app.addMember('admin', 'admin');
  const { id } = await admin('connection.add', { ...ADD, personal: true });
  await refused('not_found', app.owner('connection.get', { connection: id }));
  await refused('not_found', app.owner('connection.get', { connection: id, personal: true }));
  await refused('not_found', app.owner('profile.create', { name: 'all', connections: [id] }));
  await refused('conflict', admin('profile.create', { name: 'all', connections: [id] }));
  expect((await admin('tools.inspect', { profile: 'personal' })).total).toBe(1);
  expect((await app.owner('tools.inspect', { profile: 'personal' })).total).toBe(0);
});

test('a personal program needs the owner’s leave, and stays editable without it', async () => {
  const app = await anInstallation();
  await app.define(aManifest('notes'));
  const reader = await app.addMember('reader');
  const add = () => reader('connection.add', { ...ADD, personal: true });
  await refused('forbidden', add());
  await app.owner('definition.set', { key: 'notes', allowPersonal: true });
  await add();

  await app.owner('definition.set', { key: 'notes', allowPersonal: false });
  const edited = await reader('connection.update', { ...NOTES, personal: true, target: 'desk' });
  expect(edited.configuration?.target).toBe('desk');
  expect((await reader('tools.inspect', { profile: 'personal' })).total).toBe(0);
});

test('profiles lose a connection only after a confirmation that lists them', async () => {
  const app = await anInstallation();
  await app.connect('notes');
  const { revision } = await app.usableProfile('all', ['notes']);
  const { details } = await refused('conflict', app.owner('connection.remove', NOTES));
  expect(details.names).toEqual(['all']);
  await app.owner('connection.remove', { ...NOTES, confirmed: true });
  const profile = await app.owner('profile.get', { profile: 'all' });
  expect(profile).toMatchObject({ connections: [], revision: revision + 1 });
});

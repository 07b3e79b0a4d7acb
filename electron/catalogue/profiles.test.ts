import { expect, test } from 'vitest';
import { anInstallation, refused } from '#fixtures/installation.ts';

const ALL = { profile: 'all' };

test('admins create and remove profiles and add environments, under free names', async () => {
  const app = await anInstallation();
  const [admin, manager] = [await app.addMember('admin', 'admin'), await app.addMember('manager')];
  await refused('forbidden', manager('environment.add', { name: 'live' }));
  await admin('environment.add', { name: 'live' });
  await refused('conflict', admin('environment.add', { name: 'LIVE' }));

  await refused('forbidden', manager('profile.create', { name: 'all' }));
  await admin('profile.create', { name: 'all' });
  await refused('conflict', admin('profile.create', { name: 'ALL' }));
  await refused('conflict', admin('profile.create', { name: 'Personal' }));
  await app.grant('all', 'manager', 'manage');
  await refused('forbidden', manager('profile.remove', ALL));
  await admin('profile.remove', ALL);
  expect((await admin('profile.list', {})).profiles).toEqual([]);
});

test('no change from either side puts a connection in another environment’s profile', async () => {
  const { owner } = await withEnvironments();
  const connections = ['shared', 'billing'];
  const create = (environment?: string) =>
    owner('profile.create', { name: 'all', connections, environment });
  expect((await refused('conflict', create())).details.names).toEqual(['billing']);
  await refused('conflict', create('test'));
  await create('live');

  await refused('conflict', owner('profile.update', { ...ALL, environment: null }));
  const move = (environment: string | null) =>
    owner('connection.update', { connection: 'billing', environment });
  expect((await refused('conflict', move('test'))).details.names).toEqual(['all']);
  await move(null);
  await owner('profile.update', { ...ALL, environment: null });
});

test('an environment’s profile is used in that environment alone', async () => {
  const app = await withEnvironments();
  await app.owner('profile.create', { name: 'all', environment: 'live', connections: ['billing'] });
  await app.grant('all', 'owner', 'use');
  const inspect = (environment?: string) => app.owner('tools.inspect', { ...ALL, environment });
  await refused('forbidden', inspect());
  await refused('forbidden', inspect('test'));
  await refused('not_found', inspect('other'));
  expect((await inspect('live')).total).toBe(1);
});

test('a manager can keep or drop a restricted connection, and only an admin add it', async () => {
  const app = await anInstallation();
  await app.connect('notes');
  await app.connect('payroll', {}, { restricted: true });
  await app.usableProfile('all', ['payroll']);
  const manager = await app.addMember('manager');
  await app.grant('all', 'manager', 'manage');
  const hold = (...connections: string[]) => manager('profile.update', { ...ALL, connections });
  expect((await hold('payroll', 'notes', 'NOTES')).connectionCount).toBe(2);
  await hold('notes');
  await refused('forbidden', hold('payroll'));
  await refused(
    'forbidden',
    manager('connection.update', { connection: 'payroll', restricted: false }),
  );
});

test('saving a profile as it is leaves other editors’ drafts valid', async () => {
  const app = await anInstallation();
  await app.connect('notes');
  const { revision } = await app.usableProfile('all', ['notes']);
  const saved = await app.owner('profile.update', { ...ALL, name: 'all', connections: ['notes'] });
  expect(saved.revision).toBe(revision);
});

test('an archived Brain can be read, not changed or used', async () => {
  const app = await anInstallation();
  const { owner } = app;
  await app.connect('notes');
  await app.usableProfile('all', ['notes']);
  const { call } = await app.addDevice();
  await owner('brain.archive', {});

  expect((await owner('profile.get', ALL)).connectionCount).toBe(1);
  await refused('conflict', owner('profile.create', { name: 'more' }));
  await refused('conflict', owner('profile.update', { ...ALL, enabled: false }));
  await refused('conflict', owner('profile.remove', ALL));
  await refused('conflict', owner('connection.update', { connection: 'notes', enabled: false }));
  await refused('conflict', app.grant('all', 'owner'));
  await refused('forbidden', owner('tools.inspect', ALL));
  await refused('forbidden', call('operation.open', { kind: 'tool' }));
});

async function withEnvironments() {
  const app = await anInstallation();
  await app.owner('environment.add', { name: 'live' });
  await app.owner('environment.add', { name: 'test' });
  await app.connect('shared');
  await app.connect('billing', {}, { environment: 'live' });
  return app;
}

import { expect, test } from 'vitest';
import { anInstallation, refused } from '#fixtures/installation.ts';

const LAB = { brain: 'lab' };

async function withTeam() {
  const app = await anInstallation();
  const admin = await app.addMember('admin', 'admin');
  const reader = await app.addMember('reader');
  return { app, owner: app.owner, admin, reader };
}

test('the installation owner creates Brains, and is no member of one made for another', async () => {
  const { owner, admin } = await withTeam();
  await refused('forbidden', admin('brain.create', { name: 'lab' }));
  await refused('conflict', owner('brain.create', { name: 'MAIN' }));
  await owner('brain.create', { name: 'lab', owner: 'admin' });
  await refused('not_found', owner('member.list', LAB));
  expect((await admin('member.list', LAB)).members).toMatchObject([
    { username: 'admin', role: 'owner' },
  ]);
});

test('only its owner renames, archives, restores and transfers a Brain', async () => {
  const { owner, admin } = await withTeam();
  await refused('forbidden', admin('brain.rename', { name: 'lab' }));
  await refused('forbidden', admin('brain.archive', {}));
  await refused('forbidden', admin('brain.transfer', { user: 'admin' }));
  await owner('brain.rename', { name: 'lab', revision: 1 });
  await refused('stale', owner('brain.rename', { name: 'late', revision: 1 }));

  await owner('brain.archive', LAB);
  await refused('conflict', owner('brain.rename', { name: 'archived' }));
  await refused('conflict', owner('member.remove', { user: 'reader' }));
  await refused('forbidden', admin('brain.restore', {}));
  expect((await owner('brain.restore', {})).archived).toBe(false);

  await owner('account.add', { username: 'outsider' });
  await refused('not_found', owner('brain.transfer', { user: 'outsider' }));
  await owner('brain.transfer', { user: 'reader' });
  const { members } = await owner('member.list', {});
  expect(members.map(({ role }) => role)).toEqual(['admin', 'admin', 'owner']);
});

test('only an admin of the Brain takes it over from a disabled owner, even when archived', async () => {
  const { app, owner, admin, reader } = await withTeam();
  await owner('account.add', { username: 'leaver' });
  await owner('brain.create', { name: 'lab', owner: 'leaver' });
  const leaver = app.as('leaver');
  await leaver('member.set', { user: 'admin', role: 'admin' });
  await leaver('member.set', { user: 'reader', role: 'reader' });
  await leaver('brain.archive', {});
  await owner('account.disable', { user: 'leaver' });

  await refused('not_found', owner('brain.transfer', { ...LAB, user: 'owner' }));
  await refused('forbidden', reader('brain.transfer', { ...LAB, user: 'reader' }));
  await admin('brain.transfer', { ...LAB, user: 'admin' });
  expect((await admin('brain.restore', LAB)).role).toBe('owner');
  await refused('conflict', admin('brain.transfer', { ...LAB, user: 'leaver' }));
});

test('admins choose among the enabled accounts that are not members', async () => {
  const { owner, admin, reader } = await withTeam();
  await owner('account.add', { username: 'outsider' });
  await owner('account.add', { username: 'leaver' });
  await owner('account.disable', { user: 'leaver' });
  expect((await admin('member.candidates', {})).usernames).toEqual(['outsider']);
  await refused('forbidden', reader('member.candidates', {}));
});

test.each(['member.remove', 'member.leave'])(
  'after %s, rejoining restores no grant',
  async (way) => {
    const { app, owner, admin, reader } = await withTeam();
    await app.usableProfile('all', []);
    await app.grant('all', 'reader', 'use');
    await owner('brain.create', { name: 'lab', owner: 'reader' });
    await reader('profile.create', { ...LAB, name: 'all' });
    const rights = { use: true, manage: false, share: false };
    await reader('grant.set', {
      ...LAB,
      profile: 'all',
      subject: { kind: 'user', name: 'reader' },
      rights,
    });
    const before = await owner('grant.list', { profile: 'all' });

    const departure = await (way === 'member.leave'
      ? reader('member.leave', { brain: 'main' })
      : admin('member.remove', { user: 'reader' }));
    expect(departure).toEqual({ grantsRemoved: 1 });
    await admin('member.set', { user: 'reader', role: 'reader' });

    await refused('not_found', reader('tools.inspect', { brain: 'main', profile: 'all' }));
    await reader('tools.inspect', { ...LAB, profile: 'all' });
    const after = await owner('grant.list', { profile: 'all' });
    expect(after.grants).toHaveLength(1);
    expect(after.revision).toBeGreaterThan(before.revision);
  },
);

test('a reader removes nobody, and the owner neither leaves nor is removed', async () => {
  const { owner, admin, reader } = await withTeam();
  await refused('forbidden', reader('member.remove', { user: 'admin' }));
  await refused('conflict', admin('member.remove', { user: 'owner' }));
  await refused('conflict', owner('member.leave', {}));
});

test('admins rename an environment, on the revision that they saw', async () => {
  const { admin, reader } = await withTeam();
  const { id: environment } = await admin('environment.add', { name: 'staging' });
  await admin('environment.add', { name: 'production' });
  await refused('forbidden', reader('environment.rename', { environment, name: 'test' }));
  await refused('conflict', admin('environment.rename', { environment, name: 'Production' }));
  const rename = { environment, name: 'Staging', revision: 1 };
  expect(await admin('environment.rename', rename)).toMatchObject({ name: 'Staging', revision: 2 });
  await refused('stale', admin('environment.rename', rename));
});

test('an environment is removed only when nothing refers to it, even something disabled', async () => {
  const { app, owner, reader } = await withTeam();
  const staging = { environment: 'staging' };
  await owner('environment.add', { name: 'staging' });
  await app.connect('notes', {}, staging);
  await owner('profile.create', { name: 'staged', ...staging });
  await owner('connection.update', { connection: 'notes', enabled: false });
  await (await app.addDevice()).call('operation.open', { kind: 'tool', ...staging });

  const conflict = await refused('conflict', owner('environment.remove', staging));
  expect(conflict.details.names).toEqual(['notes', 'staged']);
  await owner('profile.remove', { profile: 'staged' });
  await owner('connection.update', { connection: 'notes', environment: null });
  await refused('forbidden', reader('environment.remove', staging));
  await owner('environment.remove', staging);
  expect((await owner('environment.list', {})).environments).toEqual([]);
});

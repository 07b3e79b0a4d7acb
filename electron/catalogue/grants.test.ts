import { expect, test } from 'vitest';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { rights } from '#fixtures/scenario.ts';
import { RIGHTS } from '#shared/contract/grants.ts';

const ALL = { profile: 'all' };
const READER = { ...ALL, subject: { kind: 'user', name: 'reader' } } as const;
const HOUR_MS = 60 * 60_000;

async function withProfile() {
  const app = await anInstallation();
  await app.connect('notes');
  await app.owner('profile.create', { name: 'all', connections: ['notes'] });
  return { app, reader: await app.addMember('reader') };
}

test.each(RIGHTS)('%s allows its own deeds and no others', async (held) => {
  const { app, reader } = await withProfile();
  const deeds = [
    ['use', () => reader('tools.inspect', ALL)],
    ['manage', () => reader('profile.update', { ...ALL, description: 'Edited' })],
    ['share', () => reader('grant.list', ALL)],
    ['share', () => reader('grant.set', { ...READER, rights: rights('share', 'use') })],
  ] as const;
  expect((await reader('profile.list', {})).profiles).toEqual([]);
  await Promise.all(deeds.map(([, deed]) => refused('not_found', deed())));

  await app.grant('all', 'reader', held);
  expect((await reader('profile.list', {})).profiles).toMatchObject([{ rights: rights(held) }]);
  await Promise.all(
    deeds.map(([right, deed]) => (right === held ? deed() : refused('forbidden', deed()))),
  );
});

test('nobody inherits Use', async () => {
  const { app } = await withProfile();
  const admin = await app.addMember('admin', 'admin');
  await refused('forbidden', app.owner('tools.inspect', ALL));
  await refused('forbidden', admin('tools.inspect', ALL));
  expect((await admin('profile.get', ALL)).rights).toEqual(rights('manage', 'share'));
});

test('removing a grant reports what remains, and from where', async () => {
  const { app } = await withProfile();
  await app.owner('grant.set', { ...ALL, subject: { kind: 'everyone' }, rights: rights('use') });
  await app.grant('all', 'owner', 'use');
  const { effective, sources } = await app.grant('all', 'owner');
  expect(effective).toEqual(rights('use', 'manage', 'share'));
  expect(sources.map(({ kind }) => kind)).toEqual(['everyone', 'admin']);
  expect((await app.owner('grant.list', ALL)).grants).toHaveLength(1);
});

test('a grant expires, and the poll notices although nothing is written', async () => {
  const { app, reader } = await withProfile();
  const until = (time: number) =>
    app.owner('grant.set', {
      ...READER,
      rights: rights('use'),
      expiresAt: new Date(time).toISOString(),
    });
  await refused('invalid', until(app.now - 1));
  await until(app.now + HOUR_MS);
  await reader('tools.inspect', ALL);
  const before = await reader('changes.poll', {});

  app.advance(HOUR_MS);
  expect(await reader('changes.poll', {})).not.toEqual(before);
  await refused('not_found', reader('tools.inspect', ALL));
  expect((await app.owner('grant.list', ALL)).grants).toMatchObject([{ expired: true }]);
});

test('a group’s grant holds for its members until their snapshot lapses', async () => {
  const { app, reader } = await withProfile();
  const subject = { kind: 'group', name: 'staff' } as const;
  await app.owner('grant.set', { ...ALL, subject, rights: rights('use') });
  await refused('not_found', reader('tools.inspect', ALL));
  app
    .database()
    .prepare(`INSERT INTO account_groups SELECT id, 'staff', ? FROM accounts WHERE name = 'reader'`)
    .run(app.now + HOUR_MS);
  expect((await reader('tools.inspect', ALL)).total).toBe(1);
  app.advance(HOUR_MS);
  await refused('not_found', reader('tools.inspect', ALL));
});

test('someone who has left keeps no grant, and can be given none', async () => {
  const { app, reader } = await withProfile();
  await app.grant('all', 'reader', 'use');
  await app.owner('member.remove', { user: 'reader' });
  await refused('not_found', reader('tools.inspect', { ...ALL, brain: 'main' }));
  await refused('conflict', app.grant('all', 'reader', 'manage'));
  expect((await app.owner('grant.list', ALL)).grants).toEqual([]);
});

test('the installation owner has no right in a Brain by that title', async () => {
  const { app } = await withProfile();
  await app.owner('brain.transfer', { user: 'reader' });
  await app.owner('member.leave', {});
  await refused('not_found', app.owner('profile.list', { brain: 'main' }));
  await refused('not_found', app.grant('all', 'owner', 'use'));
  expect((await app.owner('brain.list', {})).brains).toEqual([]);
});

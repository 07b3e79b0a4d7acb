import { expect, test } from 'vitest';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { LIMITS } from '#shared/limits.ts';

const OPEN = { kind: 'context' } as const;
const FIVE_MINUTES = 5 * 60_000;

test('a token is shown once, stored hashed, and revoked by its person alone', async () => {
  const app = await anInstallation();
  const reader = await app.addMember('reader');
  const { id, token, call } = await app.addDevice('reader');
  expect(JSON.stringify(await reader('device.list', {}))).not.toContain(token);
  expect(app.database().serialize().includes(token)).toBe(false);
  await refused('conflict', app.addDevice('reader', { name: 'LAPTOP' }));

  expect((await app.owner('device.list', {})).devices).toEqual([]);
  await refused('not_found', app.owner('device.revoke', { device: id }));
  await call('operation.open', OPEN);
  await reader('device.revoke', { device: 'laptop' });
  await refused('unauthenticated', call('operation.open', OPEN));
  expect((await app.addDevice('reader')).name).toBe('laptop');
});

test('a pairing opens nothing until a person confirms its code, however they type it', async () => {
  const app = await anInstallation();
  const program = app.withToken(null);
  const { code, token } = await program('pairing.start', { name: 'script' });
  await refused('unauthenticated', app.withToken(token)('operation.open', OPEN));
  await refused('unauthenticated', program('device.approve', { code }));
  expect(await program('pairing.check', { token })).toEqual({ state: 'pending' });

  const typed = ` ${code.toLowerCase().replace('-', ' – ')} `;
  expect((await app.owner('device.preview', { code: typed })).name).toBe('script');
  await app.owner('device.approve', { code: typed });
  expect(await program('pairing.check', { token })).toEqual({ state: 'approved' });
  await app.withToken(token)('operation.open', OPEN);
  await refused('not_found', app.owner('device.approve', { code }));
});

test('a refused confirmation keeps the code', async () => {
  const app = await anInstallation();
  await app.addDevice();
  const { code } = await app.withToken(null)('pairing.start', { name: 'laptop' });
  await refused('conflict', app.owner('device.approve', { code }));
  expect((await app.owner('device.approve', { code, name: 'other' })).name).toBe('other');
});

test('codes last five minutes, and only so many wait at once', async () => {
  const app = await anInstallation();
  const program = app.withToken(null);
  const start = () => program('pairing.start', { name: 'script' });
  const { code, token } = await start();
  await Promise.all(Array.from({ length: LIMITS.pendingPairings - 1 }, start));
  await refused('throttled', start());

  app.advance(FIVE_MINUTES);
  await refused('not_found', app.owner('device.approve', { code }));
  expect(await program('pairing.check', { token })).toEqual({ state: 'expired' });
  await start();
});

test('a limited device reaches one profile, and none once that is gone', async () => {
  const app = await anInstallation();
  await app.connect('notes');
  await app.usableProfile('one', ['notes']);
  await app.usableProfile('two', ['notes']);
  const { call } = await app.addDevice('owner', { profile: 'one' });
  const { id: operation } = await call('operation.open', OPEN);
  const discover = (profile: string) => call('tools.discover', { profile, operation });
  expect((await discover('one')).total).toBe(1);
  await refused('forbidden', discover('two'));
  await refused('forbidden', discover('personal'));

  await app.owner('profile.remove', { profile: 'one' });
  await app.usableProfile('one', ['notes']);
  await refused('forbidden', discover('one'));
});

test('a limited device need not name its Brain, and reaches no other', async () => {
  const app = await anInstallation();
  await app.usableProfile('one', []);
  const limited = await app.addDevice('owner', { profile: 'one' });
  const unlimited = await app.addDevice('owner', { name: 'desktop' });
  await app.owner('brain.create', { name: 'other' });

  expect((await limited.call('operation.open', OPEN)).brain.name).toBe('main');
  await refused('forbidden', limited.call('operation.open', { ...OPEN, brain: 'other' }));
  await refused('invalid', unlimited.call('operation.open', OPEN));
  await unlimited.call('operation.open', { ...OPEN, brain: 'other' });
});

test('a device names its profile only while its person may see that profile', async () => {
  const app = await anInstallation();
  const reader = await app.addMember('reader');
  await app.usableProfile('one', []);
  await app.grant('one', 'reader', 'use');
  await app.addDevice('reader', { profile: 'one' });
  const limit = async () => (await reader('device.list', {})).devices[0]?.limit;
  expect(await limit()).toMatchObject({ profile: { name: 'one' } });

  await app.grant('one', 'reader');
  expect(await limit()).toMatchObject({ brain: { name: 'main' }, profile: null });
});

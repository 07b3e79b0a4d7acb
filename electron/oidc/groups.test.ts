import { expect, onTestFinished, test, vi } from 'vitest';
import { ownFolder } from '#electron/folder/own.ts';
import { type Installation, LOCKED_VAULT, PASSPHRASE, refused } from '#fixtures/installation.ts';
import { SUBJECT, TOOLS, withSingleSignOn } from '#fixtures/single-sign-on.ts';
import { readGroups } from './claims.ts';
import { SNAPSHOT_MS } from './link-rows.ts';
import { ROUND_MS } from './refresher.ts';

const READER = { user: 'reader' };
const linkOf = async (app: Installation) => (await app.owner('oidc.identity', READER)).link!;
const refresh = async (app: Installation) => (await app.owner('oidc.refresh', READER)).link!;
const rowsIn = (app: Installation, table: string) =>
  app.database().prepare(`SELECT count(*) FROM ${table}`).pluck().get();

test('a group grant gives discovery, and a changed group takes it, in the background', async () => {
  const { app, provider, reader, signIn } = await withSingleSignOn();
  await refused('not_found', reader('tools.inspect', TOOLS));
  await signIn();
  expect((await reader('tools.inspect', TOOLS)).total).toBe(1);

  vi.useFakeTimers({ toFake: ['setInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  app.service.startBackgroundWork();
  provider.setClaims(SUBJECT, { groups: ['sales'] });
  app.advance(SNAPSHOT_MS / 3);
  vi.advanceTimersByTime(ROUND_MS);
  vi.useRealTimers();
  await expect.poll(async () => (await linkOf(app)).groups, { timeout: 20_000 }).toEqual(['sales']);
  await refused('not_found', reader('tools.inspect', TOOLS));
  expect(await app.owner('oidc.groups', TOOLS)).toEqual({ groups: ['sales'] });
  await app.grant('all', 'reader', 'use');
  await refused('forbidden', reader('oidc.groups', TOOLS));
});

test('rotated tokens survive races and restarts, and an unchanged refresh is not audited', async () => {
  const { app, provider, signIn } = await withSingleSignOn();
  await signIn();
  const entries = rowsIn(app, 'audit');
  await Promise.all([refresh(app), refresh(app)]);
  const restarted = await app.restart();
  expect(await refresh(restarted)).toMatchObject({ groups: ['staff'], trouble: null });
  expect(provider.refreshTokens).toHaveLength(3);
  expect(rowsIn(restarted, 'audit')).toBe(entries);
});

test('a refresh that cannot be verified gives nothing, but its rotated token is kept', async () => {
  const { app, provider, signIn } = await withSingleSignOn();
  await signIn();
  provider.setClaims(SUBJECT, { groups: ['admins'] });
  provider.publishesWrongKey = true;
  expect((await refresh(app)).groups).toEqual(['staff']);
  provider.publishesWrongKey = false;
  expect((await refresh(app)).groups).toEqual(['admins']);
});

test('with the provider down, groups last until the snapshot lapses, and then return', async () => {
  const { app, provider, reader, signIn } = await withSingleSignOn();
  await signIn();
  await provider.stop();
  expect((await refresh(app)).trouble).toContain('does not answer');
  expect((await reader('tools.inspect', TOOLS)).total).toBe(1);
  app.advance(SNAPSHOT_MS);
  expect(await linkOf(app)).toMatchObject({ snapshot: 'lapsed', groups: [] });
  await refused('not_found', reader('tools.inspect', TOOLS));

  await provider.start();
  expect(await refresh(app)).toMatchObject({ snapshot: 'current', trouble: null });
  expect((await reader('tools.inspect', TOOLS)).total).toBe(1);
});

const ELSEWHERE = { _claim_names: { groups: 'a' }, _claim_sources: { a: { endpoint: 'unused' } } };

test.each([
  ['overflowed', { groups: ['staff'], ...ELSEWHERE }],
  ['overflowed', { hasgroups: true }],
  ['has no "groups" claim', {}],
  ['not a list of names', { groups: ['staff', 7] }],
  ['has ended this sign-in', null],
])('no groups are left when: %s', async (trouble, claims) => {
  const { app, provider, reader, signIn } = await withSingleSignOn();
  await signIn();
  provider.setClaims(SUBJECT, claims);
  expect(await refresh(app)).toMatchObject({
    groups: [],
    trouble: expect.stringContaining(trouble),
  });
  await refused('not_found', reader('tools.inspect', TOOLS));
});

test('a claim may be one name, nested, or have dots in its own name', () => {
  expect(readGroups({ groups: 'staff' }, 'groups').groups).toEqual(['staff']);
  expect(readGroups({ realm: { roles: ['a', 'a'] } }, 'realm.roles').groups).toEqual(['a']);
  expect(readGroups({ 'example.com/g': ['a'] }, 'example.com/g').groups).toEqual(['a']);
});

test('a disabled account is not refreshed', async () => {
  const { app, provider, signIn } = await withSingleSignOn();
  await signIn();
  await app.owner('account.disable', READER);
  await refresh(app);
  expect(provider.refreshTokens).toHaveLength(1);
});

test('while the vault is locked, the token is kept in memory alone', async () => {
  const { app, provider, signIn } = await withSingleSignOn({ vault: LOCKED_VAULT });
  await signIn();
  provider.setClaims(SUBJECT, { groups: ['sales'] });
  expect((await refresh(app)).groups).toEqual(['sales']);
  expect(rowsIn(app, 'secrets')).toBe(0);
  expect((await refresh(await app.restart())).trouble).toContain('no refresh token');
});

test('a lasting owner of the folder refreshes, and one for a command does not', async () => {
  const { app, provider, signIn } = await withSingleSignOn();
  app.advance(-SNAPSHOT_MS);
  await signIn();
  await app.close();
  vi.stubEnv('BRAINCAT_PASSPHRASE', PASSPHRASE);
  onTestFinished(() => void vi.unstubAllEnvs());

  await (await ownFolder({ home: app.home, role: 'command' })).stop();
  expect(provider.refreshTokens).toHaveLength(1);
  const served = await ownFolder({ home: app.home, role: 'serve' });
  onTestFinished(() => served.stop());
  await expect.poll(() => provider.refreshTokens, { timeout: 20_000 }).toHaveLength(2);
});

import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Changes } from '#electron/dispatch/changes.ts';
import { openCatalogue } from '#electron/store/open.ts';
import { Store } from '#electron/store/store.ts';
import {
  anInstallation,
  LOCKED_VAULT,
  PASSPHRASE,
  refused,
  TEST_VAULT,
} from '#fixtures/installation.ts';
import Database from 'better-sqlite3';
import { settingsFromEnvironment, type VaultSettings } from './settings.ts';
import { Vault } from './vault.ts';
import type { KeyWrapper } from './wrapper.ts';

const INSTALLATION = { kind: 'installation' } as const;

function vaultOn(store: Store, settings: VaultSettings, clock = Date.now) {
  return new Vault(store, new Changes(store), clock, settings);
}

/** An installation whose vault holds one secret, restarted without its passphrase. */
async function aLockedInstallation() {
  const app = await anInstallation();
  await app.close();
  const store = openCatalogue(app.home);
  (await vaultOn(store, TEST_VAULT).open()).put({ store, now: 0 }, INSTALLATION, 'key', 'value');
  store.close();
  return app.restart({ vault: LOCKED_VAULT });
}

test('with no slot it is locked, the rest works, and a passphrase creates it', async () => {
  const app = await anInstallation({ vault: LOCKED_VAULT });
  const { message } = await refused('locked', app.owner('vault.unlock', {}));
  expect(message).toMatch(/set a passphrase.*BRAINCAT_PASSPHRASE/);
  await app.connect('notes');

  await refused('invalid', app.owner('vault.setPassphrase', { passphrase: 'short' }));
  const status = await app.owner('vault.setPassphrase', { passphrase: PASSPHRASE });
  expect(status).toMatchObject({ state: 'open', inUse: 'passphrase', remedy: null });
});

test('a member unlocks it with the passphrase, and screens hear of it', async () => {
  const app = await aLockedInstallation();
  const reader = await app.addMember('reader');
  expect(await reader('vault.status', {})).toMatchObject({ state: 'locked', secrets: null });
  await refused('invalid', reader('vault.unlock', { passphrase: 'not the passphrase' }));

  const before = await reader('changes.poll', {});
  expect(await reader('vault.unlock', { passphrase: PASSPHRASE })).toMatchObject({ state: 'open' });
  expect(await reader('changes.poll', {})).not.toEqual(before);
  const actions = app.database().prepare("SELECT action FROM audit WHERE target = 'vault'");
  expect(actions.pluck().all()).toEqual(['vault.create', 'vault.unlockRefused', 'vault.unlock']);
});

test('guesses are throttled', async () => {
  const app = await aLockedInstallation();
  for (const guess of 'abcde')
    await refused('invalid', app.owner('vault.unlock', { passphrase: guess }));
  await refused('throttled', app.owner('vault.unlock', { passphrase: PASSPHRASE }));
  app.advance(60_000);
  await app.owner('vault.unlock', { passphrase: PASSPHRASE });
});

test('a wrong BRAINCAT_PASSPHRASE is named, and replaces nothing', async () => {
  const locked = await aLockedInstallation();
  const app = await locked.restart({ vault: { ...TEST_VAULT, passphrase: 'another one' } });
  const { message } = await refused('locked', app.owner('vault.unlock', {}));
  expect(message).toMatch(/BRAINCAT_PASSPHRASE is not its passphrase/);
  await refused('locked', app.owner('vault.setPassphrase', { passphrase: 'yet another one' }));
  expect(await app.owner('vault.unlock', { passphrase: PASSPHRASE })).toMatchObject({ secrets: 1 });
});

test('a changed passphrase ends the old one, and the last slot stays', async () => {
  let app = await anInstallation();
  await app.owner('vault.unlock', {});
  await app.owner('vault.setPassphrase', { passphrase: 'the new passphrase' });
  await refused('conflict', app.owner('vault.removeSlot', { slot: 'passphrase' }));
  app = await app.restart();
  await refused('locked', app.owner('vault.unlock', {}));
  await app.owner('vault.unlock', { passphrase: 'the new passphrase' });
});

test('only the owner changes slots or resets, and a reset needs confirming', async () => {
  const app = await aLockedInstallation();
  const admin = await app.addMember('admin', 'admin');
  await refused('forbidden', admin('vault.setPassphrase', { passphrase: PASSPHRASE }));
  await refused('forbidden', admin('vault.addSlot', { slot: 'keychain' }));
  await refused('forbidden', admin('vault.removeSlot', { slot: 'passphrase' }));
  await refused('forbidden', admin('vault.reset', { confirm: true }));
  await refused('forbidden', (await app.addDevice()).call('vault.status', {}));
  await refused('conflict', app.owner('vault.reset', {}));

  expect(await app.owner('vault.reset', { confirm: true })).toEqual({ dropped: 1 });
  expect(await app.owner('vault.status', {})).toMatchObject({
    created: false,
    secrets: 0,
    slots: [],
  });
});

test('the keychain is asked at first need, once, and rests after a failure', async () => {
  const wrap = vi.fn<KeyWrapper['wrap']>().mockRejectedValueOnce(new Error('no keyring'));
  wrap.mockResolvedValue(Buffer.from('wrapped'));
  let now = 0;
  const vault = vaultOn(openCatalogue(null), { keychain: { wrap, unwrap: vi.fn() } }, () => now);
  const race = () => Promise.allSettled(Array.from({ length: 20 }, () => vault.open()));
  expect(vault.status().state).toBe('idle');
  expect(wrap).not.toHaveBeenCalled();

  await race();
  expect([vault.status().state, wrap.mock.calls.length]).toEqual(['locked', 1]);
  now += 60_000;
  await race();
  expect([vault.status().state, wrap.mock.calls.length]).toEqual(['open', 2]);
});

test('a copy opens under the passphrase that it was given', async () => {
  const store = openCatalogue(null);
  const vault = vaultOn(store, TEST_VAULT);
  (await vault.open()).put({ store, now: 0 }, INSTALLATION, 'key', 'value');
  const copy = new Store(new Database(store.database.serialize()));
  await vault.addPassphraseTo(copy, 'for the copy');
  const restored = await vaultOn(copy, { passphrase: 'for the copy' }).open();
  expect(restored.get(INSTALLATION, 'key')).toBe('value');
});

test('BRAINCAT_PASSPHRASE reaches no child, and BRAINCAT_KEYCHAIN=off leaves no keychain', () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('BRAINCAT_PASSPHRASE', PASSPHRASE);
  vi.stubEnv('BRAINCAT_KEYCHAIN', 'off');
  expect(settingsFromEnvironment({ wrap: vi.fn(), unwrap: vi.fn() })).toEqual({
    passphrase: PASSPHRASE,
  });
  const inherited = execFileSync(process.execPath, ['-p', 'JSON.stringify(process.env)']);
  expect(inherited.toString()).not.toContain(PASSPHRASE);
});

test.each([
  ['the key', (bytes: Buffer) => bytes, ['safe_storage']],
  ['other bytes', (bytes: Buffer) => Buffer.alloc(bytes.length), ['passphrase', 'safe_storage']],
])('the passphrase can go only if a keychain yields the key: %s', async (_, decrypt, left) => {
  const safeStorage: KeyWrapper = {
    wrap: async ({ bytes }) => bytes,
    unwrap: async (_vaultId, wrapped) => ({ bytes: decrypt(wrapped) }),
  };
  const app = await anInstallation({ vault: { ...TEST_VAULT, safeStorage } });
  await app.owner('vault.unlock', {});
  const removal = app.owner('vault.removeSlot', { slot: 'passphrase' });
  await (left.includes('passphrase') ? refused('conflict', removal) : removal);
  const { slots } = await app.owner('vault.status', {});
  expect(slots.map(({ kind }) => kind)).toEqual(left);
});

import { expect, test } from 'vitest';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { type AsyncSafeStorage, safeStorageWrapper } from './safe-storage.ts';

/** Stands in for Electron, which marks what it encrypts with the key that it used. */
function using(mark: string, changes: Partial<AsyncSafeStorage> = {}) {
  const storage: AsyncSafeStorage = {
    isAsyncEncryptionAvailable: async () => true,
    getSelectedStorageBackend: () => 'gnome_libsecret',
    encryptStringAsync: async (text) => Buffer.from(mark + text),
    decryptStringAsync: async (bytes) => ({
      result: bytes.toString().slice(3),
      shouldReEncrypt: !bytes.toString().startsWith(mark),
    }),
    ...changes,
  };
  return { vault: { safeStorage: safeStorageWrapper(storage, 'linux') } };
}

test.each([
  ['basic_text', using('v11', { getSelectedStorageBackend: () => 'basic_text' })],
  ['the fixed key of a keyring that did not answer', using('v10')],
  ['no encryption', using('v11', { isAsyncEncryptionAvailable: async () => false })],
])('%s is no keychain', async (_name, options) => {
  const app = await anInstallation(options);
  await refused('locked', app.owner('vault.unlock', {}));
});

test('the slot is wrapped again when Electron asks for that', async () => {
  let app = await anInstallation(using('v11'));
  await app.owner('vault.unlock', {});
  app = await app.restart(using('v12'));
  expect(await app.owner('vault.unlock', {})).toMatchObject({ inUse: 'safe_storage' });
  const wrapped = app.database().prepare('SELECT wrapped FROM vault_slots').pluck().get();
  expect(String(wrapped)).toMatch(/^v12/);
});

test('a slot that decrypts to another key leaves the vault locked', async () => {
  let app = await anInstallation(using('v11'));
  await app.owner('vault.unlock', {});
  const result = Buffer.alloc(32).toString('base64');
  app = await app.restart(
    using('v11', { decryptStringAsync: async () => ({ result, shouldReEncrypt: true }) }),
  );
  await refused('locked', app.owner('vault.unlock', {}));
});

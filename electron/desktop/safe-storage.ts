import type { SafeStorage } from 'electron';
import type { VaultKey } from '#electron/vault/key-rows.ts';
import type { KeyWrapper, Unwrapped } from '#electron/vault/wrapper.ts';

export type AsyncSafeStorage = Pick<
  SafeStorage,
  | 'isAsyncEncryptionAvailable'
  | 'getSelectedStorageBackend'
  | 'encryptStringAsync'
  | 'decryptStringAsync'
>;

/** On Linux, Chromium marks so what it encrypts under its built-in key, which is public. */
const FIXED_KEY_MARK = 'v10';

/** Electron's `safeStorage` as a slot of the vault. Use it once the app is ready. */
export function safeStorageWrapper(
  storage: AsyncSafeStorage,
  platform: NodeJS.Platform = process.platform,
): KeyWrapper {
  const onLinux = platform === 'linux';

  async function requireKeychain(): Promise<void> {
    const isPlain = onLinux && storage.getSelectedStorageBackend() === 'basic_text';
    if (isPlain || !(await storage.isAsyncEncryptionAvailable())) {
      throw new Error('safeStorage has no keychain');
    }
  }

  return {
    async wrap({ bytes }: VaultKey): Promise<Buffer> {
      await requireKeychain();
      const wrapped = await storage.encryptStringAsync(bytes.toString('base64'));
      // The backend's name is a guess from the desktop. Only the result shows that it answered.
      if (onLinux && wrapped.toString('latin1').startsWith(FIXED_KEY_MARK)) {
        throw new Error('safeStorage fell back on its fixed key');
      }
      return wrapped;
    },

    async unwrap(_vaultId: string, wrapped: Buffer): Promise<Unwrapped | null> {
      await requireKeychain();
      const answer = await storage.decryptStringAsync(wrapped).catch(() => null);
      if (!answer) return null;
      return { bytes: Buffer.from(answer.result, 'base64'), outdated: answer.shouldReEncrypt };
    },
  };
}

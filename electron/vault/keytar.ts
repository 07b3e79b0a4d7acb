import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import type { VaultKey } from './key-rows.ts';
import { newKey, seal, unseal } from './seal.ts';
import type { KeyWrapper, Unwrapped } from './wrapper.ts';

const SERVICE = 'Brain Catalogue';

type KeytarCall =
  | ['getPassword' | 'deletePassword', vaultId: string]
  | ['setPassword', vaultId: string, password: string];

const CALL_KEYTAR = `
  const [path, method, ...input] = JSON.parse(require('node:fs').readFileSync(0, 'utf8'));
  require(path)[method](...input).then((answer) => console.log(JSON.stringify(answer ?? null)));
`;

/**
 * Runs keytar in a process of its own. A call that waits for a keyring cannot be cancelled: in
 * this process it would hold one of Node's four worker threads, and keep the app from exiting.
 */
async function callKeytar(
  [method, ...input]: KeytarCall,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<unknown> {
  const path = createRequire(import.meta.url).resolve('keytar');
  const running = promisify(execFile)(
    process.execPath,
    ['--input-type=commonjs', '--eval', CALL_KEYTAR],
    { env: { ...env, ELECTRON_RUN_AS_NODE: '1' }, signal, windowsHide: true },
  );
  // A process that ends before it reads is reported by its exit.
  running.child.stdin?.on('error', () => {});
  running.child.stdin?.end(JSON.stringify([path, method, SERVICE, ...input]));
  return JSON.parse((await running).stdout);
}

/** The OS keychain holds a key under the vault's id, and that key wraps the vault's. */
export function keytarWrapper(env: NodeJS.ProcessEnv = process.env): KeyWrapper {
  async function find(vaultId: string, signal: AbortSignal): Promise<Buffer | null> {
    const stored = await callKeytar(['getPassword', vaultId], env, signal);
    return typeof stored === 'string' ? Buffer.from(stored, 'base64') : null;
  }

  async function create(vaultId: string, signal: AbortSignal): Promise<Buffer> {
    const key = newKey();
    await callKeytar(['setPassword', vaultId, key.toString('base64')], env, signal);
    return key;
  }

  return {
    async wrap({ vaultId, bytes }: VaultKey, signal: AbortSignal): Promise<Buffer> {
      // An entry that exists is kept: a copy of this data folder may depend on it.
      const key = (await find(vaultId, signal)) ?? (await create(vaultId, signal));
      return seal(key, ['keychain', vaultId], bytes);
    },

    async unwrap(vaultId: string, wrapped: Buffer, signal: AbortSignal): Promise<Unwrapped | null> {
      const key = await find(vaultId, signal);
      const bytes = key && unseal(key, ['keychain', vaultId], wrapped);
      return bytes && { bytes };
    },

    async forget(vaultId: string, signal: AbortSignal): Promise<void> {
      await callKeytar(['deletePassword', vaultId], env, signal);
    },
  };
}

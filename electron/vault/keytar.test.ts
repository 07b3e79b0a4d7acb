import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  anInstallation,
  LOCKED_VAULT,
  PASSPHRASE,
  refused,
  TEST_VAULT,
} from '#fixtures/installation.ts';
import { aKeyring, HAS_KEYRING } from '#fixtures/keyring.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { keytarWrapper } from './keytar.ts';

const using = (env: NodeJS.ProcessEnv) => ({
  vault: { ...LOCKED_VAULT, keychain: keytarWrapper(env) },
});

describe.skipIf(!HAS_KEYRING)('with a real keyring', () => {
  test('it opens the vault after a restart, and another keyring does not', async () => {
    const [ours, theirs] = [using(await aKeyring()), using(await aKeyring())];
    let app = await anInstallation(ours);
    expect(await app.owner('vault.unlock', {})).toMatchObject({ inUse: 'keychain' });
    const slots = app.database().prepare('SELECT * FROM vault, vault_slots');
    const before = slots.all();

    app = await app.restart(theirs);
    expect((await refused('locked', app.owner('vault.unlock', {}))).message).toMatch(/keychain/);
    expect(slots.all()).toEqual(before);

    app = await app.restart(ours);
    expect(await app.owner('vault.unlock', {})).toMatchObject({ inUse: 'keychain' });
  });

  test('on a new machine, the passphrase mends the keychain slot', async () => {
    const first = keytarWrapper(await aKeyring());
    let app = await anInstallation({ vault: { ...TEST_VAULT, keychain: first } });
    await app.owner('vault.unlock', {});

    const moved = using(await aKeyring());
    app = await app.restart(moved);
    await refused('locked', app.owner('vault.unlock', {}));
    await app.owner('vault.unlock', { passphrase: PASSPHRASE });
    app = await app.restart(moved);
    expect(await app.owner('vault.unlock', {})).toMatchObject({ inUse: 'keychain' });
  });

  test('a removed slot leaves the keyring, and returns only when asked for', async () => {
    const keychain = keytarWrapper(await aKeyring());
    const options = { vault: { ...TEST_VAULT, keychain } };
    let app = await anInstallation(options);
    await app.owner('vault.unlock', {});
    const { id, wrapped } = app
      .database()
      .prepare("SELECT id, wrapped FROM vault, vault_slots WHERE kind = 'keychain'")
      .get() as { id: string; wrapped: Buffer };

    await app.owner('vault.removeSlot', { slot: 'keychain' });
    expect(await keychain.unwrap(id, wrapped, new AbortController().signal)).toBeNull();
    app = await app.restart(options);
    expect((await app.owner('vault.unlock', {})).slots).toMatchObject([{ kind: 'passphrase' }]);

    await app.owner('vault.addSlot', { slot: 'keychain' });
    const { slots } = await app.owner('vault.removeSlot', { slot: 'passphrase' });
    expect(slots).toMatchObject([{ kind: 'keychain' }]);
  });
});

describe.runIf(process.platform === 'linux')('with no keyring that answers', () => {
  test('an absent one leaves the vault locked', async () => {
    const address = `unix:path=${join(scratchFolder(), 'none')}`;
    const app = await anInstallation(using({ DBUS_SESSION_BUS_ADDRESS: address }));
    await refused('locked', app.owner('vault.unlock', {}));
    expect(await app.owner('vault.status', {})).toMatchObject({ state: 'locked', created: false });
  });

  test('a silent one is given up on, and its caller is ended', async () => {
    const path = join(scratchFolder(), 'bus');
    const bus = createServer((socket) => socket.resume()).listen(path);
    onTestFinished(async () => {
      await once(bus.close(), 'close');
    });
    const { vault } = using({ DBUS_SESSION_BUS_ADDRESS: `unix:path=${path}` });
    const app = await anInstallation({ vault: { ...vault, patienceMs: 1000 } });
    await refused('locked', app.owner('vault.unlock', {}));
  });
});

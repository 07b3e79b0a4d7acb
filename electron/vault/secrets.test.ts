import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Changes } from '#electron/dispatch/changes.ts';
import { openCatalogue } from '#electron/store/open.ts';
import { anInstallation, TEST_VAULT } from '#fixtures/installation.ts';
import { dropSecrets, listSecrets, secretsStamp } from './secrets.ts';
import { Vault } from './vault.ts';

const PLANTED = 'planted-välue-8f3a1c';

async function anOpenVault() {
  const app = await anInstallation();
  const [first, second] = [await app.connect('first'), await app.connect('second')];
  await app.close();
  const store = openCatalogue(app.home);
  onTestFinished(() => store.close());
  const vault = new Vault(store, new Changes(store), Date.now, TEST_VAULT);
  return {
    store,
    vault,
    secrets: await vault.open(),
    moment: { store, now: 7 },
    one: { kind: 'connection', id: first.id, alias: null } as const,
    other: { kind: 'connection', id: second.id, alias: null } as const,
    folderHolds: (bytes: string | Buffer) =>
      readdirSync(app.home).some((file) => readFileSync(join(app.home, file)).includes(bytes)),
  };
}

test('keeps a value for each owner, alias and name, and none in the clear', async () => {
  const { store, secrets, moment, one, other, folderHolds } = await anOpenVault();
  const account = {
    kind: 'account',
    id: store.column<string>('SELECT id FROM accounts')[0]!,
  } as const;
  const owners = [one, { ...one, alias: 'ci' }, other, account, { kind: 'installation' } as const];
  owners.forEach((owner, index) => secrets.put(moment, owner, 'token', PLANTED + index));

  owners.forEach((owner, index) => expect(secrets.get(owner, 'token')).toBe(PLANTED + index));
  expect(secrets.get(one, 'unset')).toBeNull();
  expect(listSecrets(store, one)).toMatchObject([{ name: 'token', setAt: 7 }]);
  expect(folderHolds(PLANTED)).toBe(false);
  expect(folderHolds(TEST_VAULT.passphrase)).toBe(false);
});

test('refuses a value that was moved, altered or cut short', async () => {
  const { store, secrets, moment, one, other } = await anOpenVault();
  const tamperings = [
    [`connection_id = '${other.id}'`, other, 'token'],
    ['connection_id = NULL', { kind: 'installation' }, 'token'],
    ["alias = 'ci'", { ...one, alias: 'ci' }, 'token'],
    ["name = 'renamed'", one, 'renamed'],
    ["sealed = unhex(hex(sealed) || '00')", one, 'token'],
    ['sealed = substr(sealed, 1, 16)', one, 'token'],
  ] as const;
  for (const [change, owner, name] of tamperings) {
    store.run('DELETE FROM secrets');
    secrets.put(moment, one, 'token', PLANTED);
    store.run(`UPDATE secrets SET ${change}`);
    expect(() => secrets.get(owner, name), change).toThrow(/altered.*Enter it again/);
  }
});

test("the stamp follows the owner's secrets alone", async () => {
  const { store, secrets, moment, one, other } = await anOpenVault();
  secrets.put(moment, one, 'token', 'a');
  const first = secretsStamp(store, one);
  secrets.put(moment, other, 'token', 'a');
  expect(secretsStamp(store, one)).toBe(first);
  secrets.put(moment, one, 'token', 'b');
  expect(secretsStamp(store, one)).not.toBe(first);
  expect(dropSecrets(store, one)).toBe(1);
  expect(secretsStamp(store, one)).toBe('');
});

test.each(['replaced', 'dropped', 'cascaded'])('a %s secret leaves no ciphertext', async (how) => {
  const { store, secrets, moment, one, folderHolds } = await anOpenVault();
  secrets.put(moment, one, 'token', PLANTED);
  const [sealed] = store.column<Buffer>('SELECT sealed FROM secrets');
  expect(folderHolds(sealed!)).toBe(true);
  store.transaction(() => {
    if (how === 'replaced') secrets.put(moment, one, 'token', 'x'.repeat(200));
    if (how === 'dropped') dropSecrets(store, one, 'token');
    if (how === 'cascaded') store.run('DELETE FROM connections WHERE id = ?', one.id);
  });
  expect(folderHolds(sealed!)).toBe(false);
});

test('a handle is of no use once the key is gone', async () => {
  const { vault, secrets, moment, one } = await anOpenVault();
  vault.discardKey();
  expect(() => secrets.put(moment, one, 'token', PLANTED)).toThrow(/locked/);
});

import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { sendInProcess } from '#electron/cli/link.ts';
import { ownFolder } from '#electron/folder/own.ts';
import { MIGRATIONS } from '#electron/store/migrations/index.ts';
import { openStore } from '#electron/store/open.ts';
import { anInstalledCli } from '#fixtures/cli.ts';
import { anInstallation, Installation, LOCKED_VAULT, refused } from '#fixtures/installation.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { auditWarning, downloadBackup, uploadBackup } from '#shared/backup.ts';
import { type Client, createClient } from '#shared/client.ts';
import { PIECE_BYTES } from '#shared/contract/backup.ts';
import { restoreAtRest } from './at-rest.ts';
import { appendChecksum, takeChecksum } from './checksum.ts';

const SECRET = 'a secret that travels';
const CONFIRMED = { confirm: true, acceptBrokenAudit: false };

async function backUp(call: Client, passphrase?: string) {
  const pieces: Uint8Array[] = [];
  await downloadBackup(call, passphrase, (piece) => pieces.push(piece));
  const file = join(scratchFolder(), 'backup');
  writeFileSync(file, Buffer.concat(pieces));
  return file;
}

const upload = (call: Client, file: string) => uploadBackup(call, new Blob([readFileSync(file)]));

async function environments(call: Client) {
  return (await call('environment.list', {})).environments.map(({ name }) => name);
}

async function withEnvironment(name: string) {
  const app = await anInstallation();
  await app.owner('environment.add', { name });
  mkdirSync(join(app.home, 'recipes'));
  writeFileSync(join(app.home, 'recipes', `${name}.json`), '{}');
  return app;
}

async function own(home: string) {
  const owned = await ownFolder({ home, role: 'command' });
  onTestFinished(() => owned.stop());
  return { ...owned, call: createClient(sendInProcess(owned.service)) };
}

/** Changes a backup as someone would who knows its format. */
async function forge(file: string, sql: string) {
  await takeChecksum(file);
  new Database(file).exec(sql).close();
  await appendChecksum(file);
}

test('a backup of several pieces, made during writes, is consistent and ends every session', async () => {
  const app = await withEnvironment('staging');
  await app.signIn('owner');
  writeFileSync(join(app.home, 'recipes', 'large.json'), Buffer.alloc(PIECE_BYTES, ' '));
  const making = backUp(app.owner);
  for (let turn = 0; turn < 20; turn += 1) {
    await new Promise(setImmediate);
    await app.owner('environment.add', { name: `during-${turn}` });
  }
  const home = scratchFolder();
  expect(await restoreAtRest(home, await making, { ...CONFIRMED, confirm: false })).toMatchObject({
    kept: null,
  });

  const restored = new Installation(home);
  const { entries } = await restored.owner('audit.list', { action: 'environment.add' });
  expect(await environments(restored.owner)).toHaveLength(entries.length);
  expect((await restored.owner('audit.verify', {})).intact).toBe(true);
  expect(restored.database().prepare('SELECT * FROM sessions').all()).toEqual([]);
  expect(statSync(join(home, 'recipes', 'large.json')).size).toBe(PIECE_BYTES);
  expect(readdirSync(join(app.home, 'transfers'))).toEqual([]);
});

test('without a passphrase slot, secrets travel under one that is for the backup alone', async () => {
  const keychain = { wrap: async ({ bytes }) => bytes, unwrap: async (_, bytes) => ({ bytes }) };
  const app = await anInstallation({ vault: { ...LOCKED_VAULT, keychain } });
  await app.connect('notes', { environment: { TOKEN: { secret: 'TOKEN' } } });
  await app.owner('connection.setSecrets', { connection: 'notes', values: { TOKEN: SECRET } });
  await refused('invalid', backUp(app.owner));
  const file = await backUp(app.owner, 'only for this backup');
  expect(readFileSync(file).includes(SECRET)).toBe(false);
  expect(await app.owner('backup.status', {})).toEqual({ secrets: 1, needsPassphrase: true });

  const home = scratchFolder();
  await restoreAtRest(home, file, CONFIRMED);
  const { owner } = new Installation(home, { vault: LOCKED_VAULT });
  await refused('locked', owner('vault.unlock', {}));
  expect(await owner('vault.unlock', { passphrase: 'only for this backup' })).toMatchObject({
    state: 'open',
    secrets: 1,
  });
});

test('a running service restores once confirmed, and what it replaced can be restored', async () => {
  const file = await backUp((await withEnvironment('incoming')).owner);
  const app = await withEnvironment('outgoing');
  await app.close();
  const { call, service, ...owned } = await own(app.home);
  let changes = 0;
  service.onChange(() => (changes += 1));

  const transfer = await upload(call, file);
  await refused('conflict', call('backup.restore', { transfer }));
  await refused('not_found', call('backup.download', { transfer, offset: 0 }));
  const { kept } = await call('backup.restore', { transfer, confirm: true });
  expect(await environments(call)).toEqual(['incoming']);
  expect(readdirSync(join(app.home, 'recipes'))).toEqual(['incoming.json']);
  const [last] = (await call('audit.list', { installation: true })).entries;
  expect(last).toMatchObject({ action: 'backup.restore', actor: 'owner' });
  changes = 0;
  await call('environment.add', { name: 'later' });
  expect(changes).toBe(1);

  await owned.stop();
  expect(readdirSync(join(kept!, 'recipes'))).toEqual(['outgoing.json']);
  await restoreAtRest(app.home, join(kept!, 'catalogue.db'), CONFIRMED);
  expect(await environments(new Installation(app.home).owner)).toEqual(['outgoing']);
});

test.each([0, 1, 2, 3, 4])(
  'a restore that crashed after %i renames is finished by the next start',
  async (done) => {
    const [app, source] = [await withEnvironment('outgoing'), await withEnvironment('incoming')];
    const transfer = await upload(app.owner, await backUp(source.owner));
    // A bare service decides a restore, and leaves the renames to the folder's owner.
    const { kept } = await app.owner('backup.restore', { transfer, confirm: true });
    await app.close();
    mkdirSync(kept!, { recursive: true });
    const renames = ['recipes', 'catalogue.db'].flatMap((name) => [
      [join(app.home, name), join(kept!, name)],
      [join(app.home, 'restoring', name), join(app.home, name)],
    ]);
    for (const [from, to] of renames.slice(0, done)) renameSync(from, to);

    expect(await environments((await own(app.home)).call)).toEqual(['incoming']);
    expect(await environments(new Installation(kept!).owner)).toEqual(['outgoing']);
    expect(readdirSync(join(app.home, 'recipes'))).toEqual(['incoming.json']);
    expect(existsSync(join(app.home, 'restoring'))).toBe(false);
  },
);

const edit = (change: (bytes: Buffer) => Buffer | string) => async (file: string) =>
  writeFileSync(file, change(readFileSync(file)));
const forged = (sql: string) => (file: string) => forge(file, sql);

test.each([
  ['empty', edit(() => ''), 'not a backup'],
  ['text', edit(() => 'some notes\n'.repeat(100)), 'not a backup'],
  ['cut in half', edit((bytes) => bytes.subarray(0, bytes.length / 2)), 'damaged'],
  ['short of one byte', edit((bytes) => bytes.subarray(0, -1)), 'damaged'],
  [
    'changed in one byte',
    edit((bytes) => bytes.fill('x', bytes.indexOf('scrypt'), bytes.indexOf('scrypt') + 1)),
    'damaged',
  ],
  ['newer', forged('PRAGMA user_version = 999'), 'Update Brain Catalogue'],
  [
    'given a trigger',
    forged('CREATE TRIGGER t AFTER INSERT ON audit BEGIN SELECT 1; END'),
    'not a backup',
  ],
  [
    'aimed outside the folder',
    forged(`UPDATE backup_recipes SET name = '../../out.json'`),
    'damaged',
  ],
  [
    'altered in its audit',
    forged(`UPDATE audit SET actor = 'x' WHERE sequence = 1`),
    'Entry 1 was altered',
  ],
])('a backup that is %s is refused, and changes nothing', async (_, spoil, message) => {
  const app = await withEnvironment('staging');
  const file = await backUp(app.owner);
  await app.close();
  await spoil(file);
  const state = () => [
    readFileSync(join(app.home, 'catalogue.db'), 'base64'),
    existsSync(join(app.home, 'backups')),
  ];
  const before = state();
  await expect(restoreAtRest(app.home, file, CONFIRMED)).rejects.toThrow(message);
  expect(state()).toEqual(before);
});

test.each([
  ['browser', 0],
  ['window', 1],
] as const)('a restore from a %s brings in %i paths of host files', async (via, paths) => {
  const app = await anInstallation();
  await app.addDevice();
  const file = await backUp(app.owner);
  await forge(
    file,
    `INSERT INTO host_links SELECT 'a file', 'cursor', id, 'profile', 'all', '[]', NULL, NULL, 0 FROM devices`,
  );
  const owner = await app.signIn('owner', via);
  await owner('backup.restore', { transfer: await upload(owner, file), confirm: true });
  const incoming = new Installation(join(app.home, 'restoring')).database();
  expect(incoming.prepare('SELECT file FROM host_links').all()).toHaveLength(paths);
});

test('a broken audit can be accepted, and stays broken', async () => {
  const file = await backUp((await anInstallation()).owner);
  await forge(file, `UPDATE audit SET actor = 'x' WHERE sequence = 1`);
  const home = scratchFolder();
  await restoreAtRest(home, file, { confirm: false, acceptBrokenAudit: true });
  expect((await new Installation(home).owner('audit.verify', {})).intact).toBe(false);
});

test('a broken audit is backed up, with a warning', async () => {
  const app = await anInstallation();
  const warning = async () => auditWarning(await downloadBackup(app.owner, undefined, () => {}));
  expect(await warning()).toBeNull();
  app.database().exec(`UPDATE audit SET actor = 'x' WHERE sequence = 1`);
  expect(await warning()).toMatch(/^The backup was made, but .* Entry 1 was altered/);
});

test('the copy that is made before a migration can be restored', async () => {
  const home = scratchFolder();
  const old = openStore({
    path: join(home, 'catalogue.db'),
    migrations: MIGRATIONS.slice(0, 2),
    synchronous: 'NORMAL',
  });
  old.run(
    `INSERT INTO accounts (id, name, name_key, is_owner, created_at) VALUES ('1', 'owner', 'owner', 1, 0)`,
  );
  old.close();
  await new Installation(home).close();
  const [copy] = readdirSync(join(home, 'backups'));
  expect(copy).toMatch(/^catalogue-format-2-.*\.db$/);
  const restored = await restoreAtRest(scratchFolder(), join(home, 'backups', copy), CONFIRMED);
  expect(restored).toMatchObject({ owner: 'owner', accounts: 1 });
});

test('a catalogue that was kept after a crash is restored with its journal', async () => {
  const crashed = scratchFolder();
  cpSync((await withEnvironment('last')).home, crashed, { recursive: true });
  const home = scratchFolder();
  await restoreAtRest(home, join(crashed, 'catalogue.db'), CONFIRMED);
  expect(await environments(new Installation(home).owner)).toEqual(['last']);
});

test('the CLI writes a private file, overwrites only if told, and restores over damage or a service', async () => {
  const cli = await anInstalledCli((app) => app.addMember('admin', 'admin'));
  const file = join(scratchFolder(), 'backup');
  const refusal = async (...args: string[]) => (await cli.json(args, { status: 1 })).error.code;
  writeFileSync(file, 'something else');
  expect(await refusal('backup', file)).toBe('conflict');
  expect(await refusal('backup', join(cli.home, 'catalogue.db'), '--force')).toBe('invalid');
  await cli.json(['backup', file, '--force']);
  expect(readdirSync(dirname(file))).toEqual(['backup']);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(await refusal('--as', 'admin', 'restore', file, '--yes')).toBe('forbidden');

  writeFileSync(join(cli.home, 'catalogue.db'), 'damaged');
  expect(await refusal('restore', file)).toBe('conflict');
  const { kept } = await cli.json(['restore', file, '--yes']);
  expect(readFileSync(join(kept, 'catalogue.db'), 'utf8')).toBe('damaged');

  await cli.serve();
  await cli.json(['environment', 'add', 'later']);
  await cli.json(['restore', file, '--yes']);
  expect((await cli.json(['environment', 'list'])).environments).toEqual([]);
}, 180_000);

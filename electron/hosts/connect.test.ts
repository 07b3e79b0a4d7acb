import * as fs from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { restoreAtRest } from '#electron/backup/at-rest.ts';
import { readDeviceToken } from '#electron/folder/device-tokens.ts';
import { connectTo, filesHolding, SERVER } from '#fixtures/connect.ts';
import { scratchUserHome } from '#fixtures/hosts.ts';
import { anInstallation, Installation, LOCKED_VAULT, refused } from '#fixtures/installation.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { aTool, type Script } from '#fixtures/servers/script.ts';
import { scriptedHttpServer } from '#fixtures/servers/scripted.ts';
import { putFile } from '#fixtures/user-home.ts';
import { HOST_IDS } from '#shared/contract/hosts.ts';

const KEY = 'q7Zr41mmPx';
const CURSOR = { host: 'cursor' } as const;
const PLAN = { ...CURSOR, profile: 'tools' };
const REPLACING = { ...PLAN, replace: ['old'] };

async function aHost(script: Script = {}) {
  const home = scratchUserHome();
  const app = await anInstallation();
  const server = await scriptedHttpServer(script);
  await connectTo(app, server, { headers: { 'X-Api-Key': { secret: 'key' } } });
  await app.owner('connection.setSecrets', { ...SERVER, values: { key: KEY } });
  await app.usableProfile('tools', ['server']);
  const old = { url: server.endpoint.url, headers: { 'X-Api-Key': KEY } };
  const original = `// mine\n${JSON.stringify({ mcpServers: { old, other: { command: 'run' } } }, null, 2)}`;
  const file = putFile(home, '.cursor/mcp.json', original);
  const listed = async () => (await app.owner('host.list', {})).hosts[0]!;
  return { app, home, file, original, listed, text: () => fs.readFileSync(file, 'utf8') };
}

test('connects with a limited device, and undoes it byte for byte', async () => {
  const { app, home, file, original, listed, text } = await aHost();
  fs.renameSync(file, join(home, 'real.json'));
  fs.symlinkSync(join(home, 'real.json'), file);
  fs.chmodSync(file, 0o640);
  const preview = await app.owner('host.preview', PLAN);
  expect(preview.replaceable).toEqual([
    { id: 'old', connection: 'server', plaintextKeys: 1, keep: null },
  ]);
  expect(JSON.stringify([preview, await listed()])).not.toContain(KEY);

  const { backup } = await app.owner('host.connect', { ...REPLACING, stamp: preview.stamp });
  const token = readDeviceToken(app.home, 'cursor')!;
  expect(text()).not.toMatch(new RegExp(`${KEY}|${token}`));
  expect(fs.lstatSync(file).isSymbolicLink()).toBe(true);
  expect([file, backup!.file].map((path) => fs.statSync(path).mode & 0o777)).toEqual([
    0o640, 0o600,
  ]);
  expect(await listed()).toMatchObject({
    link: { state: 'connected' },
    backup: { plaintextKeys: 1 },
  });
  expect((await app.owner('device.list', {})).devices[0]?.limit?.profile?.name).toBe('tools');

  await app.owner('host.connect', { ...PLAN, profile: 'personal' });
  const second = app.withToken(readDeviceToken(app.home, 'cursor'));
  expect(await app.owner('host.disconnect', CURSOR)).toMatchObject({ outcome: 'restored' });
  expect(text()).toBe(original);
  expect(await listed()).toMatchObject({ link: null, backup: null });
  await refused('unauthenticated', app.withToken(token)('operation.open', { kind: 'tool' }));
  await refused('unauthenticated', second('operation.open', { kind: 'tool' }));
});

test('every host is connected where it has no file, and left without one', async () => {
  const { app, file: cursorFile } = await aHost();
  fs.rmSync(cursorFile);
  for (const host of HOST_IDS) {
    const { file } = await app.owner('host.connect', { ...PLAN, host });
    const { hosts } = await app.owner('host.list', {});
    expect(hosts.find((found) => found.file === file)?.link?.state).toBe('connected');
    await app.owner('host.disconnect', { host });
    expect(fs.existsSync(file)).toBe(false);
  }
});

test('a file that changed after the preview is stale', async () => {
  const { app, file } = await aHost();
  const { stamp } = await app.owner('host.preview', PLAN);
  fs.appendFileSync(file, '\n');
  await refused('stale', app.owner('host.connect', { ...PLAN, stamp }));
  expect((await app.owner('device.list', {})).devices).toEqual([]);
});

test('a server that also offers prompts stays', async () => {
  const { app, original, text } = await aHost({ capabilities: { tools: {}, prompts: {} } });
  expect((await refused('conflict', app.owner('host.connect', REPLACING))).message).toContain(
    'prompts',
  );
  expect(text()).toBe(original);
});

test('after an edit, undo puts back what was replaced and leaves the rest', async () => {
  const { app, file, listed, text } = await aHost();
  await app.owner('host.connect', REPLACING);
  const byHand = '"second": { "command": "braincat", "args": ["mcp", "--device", "other"] },';
  fs.writeFileSync(file, `${text().replace('"other": {', `${byHand} "other": {`)}// later`);
  expect((await app.owner('host.disconnect', CURSOR)).message).toContain('were put back: old');
  for (const kept of [KEY, byHand, '// later']) expect(text()).toContain(kept);
  expect(text()).not.toContain('"braincat": {');
  expect(await listed()).toMatchObject({ servers: [{ id: 'old' }, { id: 'other' }], backup: null });
});

test('undo puts an entry back in TOML', async () => {
  const { app, home } = await aHost();
  const original = '[mcp_servers.old]\ncommand = "run"\n[mcp_servers.old.env]\nA = "1"\n';
  const file = putFile(home, '.codex/config.toml', original);
  await app.owner('host.connect', { ...REPLACING, host: 'codex' });
  fs.appendFileSync(file, '# later\n');
  await app.owner('host.disconnect', { host: 'codex' });
  expect(parse(fs.readFileSync(file, 'utf8'))).toEqual(parse(original));
});

test('undo overwrites no newer entry, and keeps the backup until it is deleted', async () => {
  const { app, file, text } = await aHost();
  await app.owner('host.connect', REPLACING);
  fs.writeFileSync(file, text().replace('"other"', '"old"'));
  expect((await app.owner('host.disconnect', CURSOR)).message).toContain('not put back: old');
  expect(text()).not.toContain(KEY);
  expect(filesHolding(join(app.home, 'host-backups'), KEY)).toHaveLength(1);
  await app.owner('host.deleteBackup', CURSOR);
  expect(filesHolding(join(app.home, 'host-backups'), KEY)).toEqual([]);
});

test('connecting again after the backup was deleted makes another', async () => {
  const { app, text } = await aHost();
  await app.owner('host.connect', PLAN);
  await app.owner('host.deleteBackup', CURSOR);
  expect((await app.owner('host.connect', REPLACING)).backup).toMatchObject({ plaintextKeys: 1 });
  await app.owner('host.disconnect', CURSOR);
  expect(text()).toContain(KEY);
});

test('the same address with another query, or the same command elsewhere, is another server', async () => {
  const { app, home, file } = await aHost();
  const { configuration } = await app.owner('connection.get', SERVER);
  const url = configuration?.target;
  const headers = { 'x-api-key': KEY };
  const program = { command: process.execPath, args: ['index.js'] };
  await app.connect('local', { command: program.command, arguments: program.args, cwd: home });
  await app.owner('profile.update', { profile: 'tools', connections: ['server', 'local'] });
  const mcpServers = {
    keyed: { url: `${url}?api_key=\${KEY}`, headers },
    otherKey: { url: `${url}?api_key=${KEY}`, headers },
    keyless: { url },
    otherProject: { url: `${url}?project=other`, headers },
    namesake: { ...program, command: join(home, basename(program.command)), cwd: home },
    nowhere: program,
    here: { ...program, cwd: home },
    elsewhere: { ...program, cwd: join(home, 'elsewhere') },
  };
  fs.writeFileSync(file, JSON.stringify({ mcpServers }));
  const { replaceable } = await app.owner('host.preview', PLAN);
  expect(replaceable.map(({ id }) => id)).toEqual(['keyed', 'here']);
});

test('an entry with other keys or settings is another server, and stays', async () => {
  const { app, home, file, original } = await aHost();
  const run = (args: string[], env = {}) => ({ command: process.execPath, args, env });
  const imported = {
    db: run(['db']),
    gh: run(['gh'], { GH_TOKEN: KEY }),
    pg: run([`postgresql://app:${KEY}@staging/app`]),
  };
  const sources = [{ path: putFile(home, 'a.json', JSON.stringify({ mcpServers: imported })) }];
  const { servers } = await app.owner('hostImport.preview', { sources });
  await app.owner('hostImport.apply', { sources, servers: servers.map(({ id }) => ({ id })) });
  await app.owner('profile.update', { profile: 'tools', connections: Object.keys(imported) });
  const preview = (mcpServers: object) => {
    fs.writeFileSync(file, JSON.stringify({ mcpServers }));
    return app.owner('host.preview', PLAN);
  };

  const copies = { one: imported.db, two: imported.gh, three: imported.pg };
  expect((await preview(copies)).replaceable.map(({ connection }) => connection)).toEqual([
    'db',
    'gh',
    'pg',
  ]);
  expect(
    await preview({
      readOnly: run(['db'], { READ_ONLY: 'true' }),
      gh: run(['gh'], { GH_TOKEN: `work-${KEY}` }),
      keyless: run(['gh']),
      production: run([`postgresql://app:${KEY}@production/app`]),
      unrelated: run([`--api-key=${KEY}`]),
    }),
  ).toMatchObject({ replaceable: [], warnings: [expect.stringContaining('"gh"')] });

  await app.owner('profile.update', { profile: 'tools', connections: ['server'] });
  fs.writeFileSync(file, original.replace(KEY, `work-${KEY}`));
  expect((await app.owner('host.preview', PLAN)).replaceable).toEqual([]);
});

test('while the vault is locked, an entry with a key stays', async () => {
  const { app } = await aHost();
  const locked = await app.restart({ vault: LOCKED_VAULT });
  expect(await locked.owner('host.preview', PLAN)).toMatchObject({
    replaceable: [],
    warnings: [expect.stringContaining('locked')],
  });
});

test('an entry stays until its connection has a value for what the host fills in', async () => {
  const { app, file, original } = await aHost();
  const keep = async (key: string, call = app.owner) => {
    fs.writeFileSync(file, original.replace(KEY, key));
    return (await call('host.preview', PLAN)).replaceable[0]?.keep;
  };
  await app.owner('connection.clearSecret', { ...SERVER, name: 'key' });
  expect(await keep('${env:MY_KEY}')).toContain('fills in "MY_KEY"');
  expect(await keep('${MY_KEY:-}')).toBeNull();

  await app.owner('connection.setSecrets', { ...SERVER, values: { key: KEY } });
  expect(await keep('${env:MY_KEY}')).toBeNull();
  const locked = await app.restart({ vault: LOCKED_VAULT });
  expect(await keep('${env:MY_KEY}', locked.owner)).toBeNull();
});

test('undo puts back what an earlier Connect replaced', async () => {
  const { app, file, listed, text } = await aHost();
  await app.owner('host.connect', REPLACING);
  fs.appendFileSync(file, '// later');
  await app.owner('host.connect', { ...PLAN, replace: ['other'] });
  expect((await app.owner('host.disconnect', CURSOR)).message).toContain('put back: other, old.');
  expect(text()).toContain(KEY);
  expect((await listed()).backup).toBeNull();
});

test('undo in a file that cannot be read says that the device stays', async () => {
  const { app, file } = await aHost();
  await app.owner('host.connect', PLAN);
  fs.appendFileSync(file, '}');
  const { message } = await refused('invalid', app.owner('host.disconnect', CURSOR));
  expect(message).toContain('"cursor" was not revoked');
});

test("a project's file is connected only when it is named", async () => {
  const { app, home, file } = await aHost();
  await app.owner('host.connect', { ...PLAN, file: join(home, 'shop/.cursor/mcp.json') });
  expect((await app.owner('host.connect', PLAN)).file).toBe(file);
});

test('a link is broken once its profile is removed', async () => {
  const { app, listed } = await aHost();
  await app.owner('host.connect', PLAN);
  await app.owner('profile.remove', { profile: 'tools' });
  expect((await listed()).link?.fault).toBe('"tools", which it offered, was removed.');
  await app.owner('host.connect', { ...PLAN, profile: 'personal' });
  expect((await listed()).link?.state).toBe('connected');
});

test('a link is broken once its program moves, and the doctor tells the owner alone', async () => {
  const { app, home, file, listed, text } = await aHost();
  const doctor = async (call = app.owner) =>
    (await call('doctor.run', {})).checks.find(({ id }) => id === 'hosts');
  await app.owner('host.connect', PLAN);
  expect(await doctor()).toMatchObject({ state: 'ok', summary: '1 connected' });

  const written = text();
  const packaged = join(putFile(home, 'app.asar', ''), 'out/main/cli.js');
  fs.writeFileSync(file, written.replace(/"[^"]*braincat\.js"/, JSON.stringify(packaged)));
  expect((await listed()).link?.state).toBe('connected');

  fs.writeFileSync(file, written.replace(process.execPath, join(home, 'old/bin/node')));
  expect((await doctor())?.findings).toMatchObject([
    {
      problem: 'Cursor gets no tools. The app or the Node that its entry starts has moved.',
      place: { section: 'hosts', item: file },
    },
  ]);
  expect(await doctor(await app.addMember('admin', 'admin'))).toBeUndefined();
  await app.owner('host.connect', PLAN);
  expect((await doctor())?.state).toBe('ok');

  fs.writeFileSync(file, '{ "mcpServers": ');
  expect((await doctor())?.findings).toMatchObject([
    { problem: 'The config of Cursor cannot be read.' },
  ]);
});

test('an entry stays while its connection is disabled, or offers a tool that it hides', async () => {
  const { app, file, original } = await aHost({ tools: [aTool('echo')] });
  const keep = async () => (await app.owner('host.preview', PLAN)).replaceable[0]?.keep;
  fs.writeFileSync(file, original.replace('"url"', '"disabledTools": ["echo"], "url"'));
  expect(await keep()).toContain('hides "echo"');
  await app.owner('connection.setFilter', { ...SERVER, mode: 'block', tools: ['echo'] });
  expect(await keep()).toBeNull();
  await app.owner('connection.update', { ...SERVER, enabled: false });
  expect(await keep()).toContain('is disabled');
});

test("an Agent's entry names the environment that it needs, and replaces only what is usable", async () => {
  const { app } = await aHost();
  await app.owner('agent.create', { name: 'helper', connections: ['server'] });
  await app.owner('agent.publish', { agent: 'helper' });
  const preview = () => app.owner('host.preview', { ...CURSOR, agent: 'helper' });
  expect((await preview()).entry).not.toContain('--environment');
  await app.owner('environment.add', { name: 'staging' });
  await app.owner('profile.update', { profile: 'tools', environment: 'staging' });
  expect(await preview()).toMatchObject({
    entry: expect.stringContaining('--environment'),
    replaceable: [{ id: 'old' }],
  });
  await app.owner('profile.update', { profile: 'tools', enabled: false });
  expect(await preview()).toMatchObject({
    warnings: [expect.stringContaining('no tools of "server"')],
    replaceable: [],
  });
});

test('a host can get an Agent, and shows when its device is revoked', async () => {
  const { app, listed, text } = await aHost();
  await app.owner('agent.create', { name: 'helper', connections: ['server'] });
  await app.owner('agent.publish', { agent: 'helper' });
  await app.owner('host.connect', { ...CURSOR, agent: 'helper' });
  expect(text()).toContain('--agent');
  await app.owner('device.revoke', { device: 'cursor' });
  expect((await listed()).link).toMatchObject({ state: 'broken', offers: { name: 'helper' } });
});

test.each(['a new', 'the same'])(
  'a restore into %s data folder shows a token that it lacks',
  async (folder) => {
    const { app } = await aHost();
    await app.owner('host.connect', PLAN);
    const backup = join(scratchFolder(), 'catalogue.db');
    await app.database().backup(backup);
    await app.owner('host.connect', PLAN);
    await app.close();
    const home = folder === 'a new' ? scratchFolder() : app.home;
    await restoreAtRest(home, backup, { confirm: true, acceptBrokenAudit: false });

    const { owner } = new Installation(home);
    const link = async () => (await owner('host.list', {})).hosts[0]?.link;
    expect(await link()).toMatchObject({
      state: 'broken',
      fault: expect.stringContaining('token'),
    });
    await owner('host.connect', PLAN);
    expect(await link()).toMatchObject({ state: 'connected', fault: null });
  },
);

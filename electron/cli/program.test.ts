import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { anInstalledCli, BuiltCli, firstLine } from '#fixtures/cli.ts';
import { aManifest, aTool } from '#fixtures/manifests/builders.ts';
import { PASSWORD } from '#fixtures/scenario.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { sendOverSocket } from '#electron/http/socket-client.ts';
import { createClient } from '#shared/client.ts';
import { LIMITS } from '#shared/limits.ts';

const words = (line: string) => line.split(' ');

function aFile(content: string | Buffer): string {
  const file = join(scratchFolder(), 'manifest.json');
  writeFileSync(file, content);
  return file;
}

test('goes from an empty folder to discovery, alone and then through a running service', async () => {
  const cli = new BuiltCli();
  await cli.json(words('init --owner owner --brain main --password-stdin'), {
    input: `${PASSWORD}\r\n`,
  });
  const file = aFile(JSON.stringify(aManifest('notes')));
  expect(await cli.json(['mcp-definition-import', file])).toMatchObject({ outcome: 'created' });
  await cli.json(words('connection add notes --definition notes'));

  const { url } = await cli.serve();
  await cli.json(words('profile create daily --connection notes'));
  const refusal = await cli.json(words('discover daily'), { status: 1 });
  expect(refusal.error.code).toBe('forbidden');
  const granted = await cli.json(words('grant set daily --everyone --use --expires 1h'));
  expect(granted.effective.use).toBe(true);
  expect((await cli.run(words('discover daily'))).stdout).toMatch(/^notes +echo +Does echo\.$/m);

  const signIn = await fetch(`${url}/v1/session.signIn`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ username: 'owner', password: PASSWORD }),
  });
  expect(signIn.status).toBe(200);
});

test('edits keep what is not named, and a removal from profiles needs --yes', async () => {
  const cli = await anInstalledCli(async (app) => {
    await app.owner('environment.add', { name: 'staging' });
    await app.connect('notes', {}, { environment: 'staging', restricted: true });
  });
  expect(await cli.json(words('connection edit notes --no-environment'))).toMatchObject({
    environment: null,
    restricted: true,
  });
  await cli.json(words('profile create daily --connection notes'));
  expect(await cli.json(words('profile edit daily --name weekly'))).toMatchObject({
    connectionCount: 1,
  });
  const { error } = await cli.json(words('connection remove notes'), { status: 1 });
  expect(error).toMatchObject({ names: ['weekly'], message: expect.stringContaining('--yes') });
  await cli.json(words('connection remove notes --yes'));
});

test('--as has the rights of that account, after the subcommand too', async () => {
  const cli = await anInstalledCli(async (app) => {
    await app.addMember('reader');
    await app.addMember('admin', 'admin');
  });
  const refused = await cli.run(words('environment add staging --as reader --json'));
  expect([refused.status, JSON.parse(refused.stdout).error.code]).toEqual([1, 'forbidden']);
  await cli.json(words('environment add staging --as admin --brain main'));
});

test.each([
  'connection',
  'conection list',
  'serve --port 70000',
  'grant set daily --user owner --everyone',
  'init --owner owner --brain main',
  'init --owner owner --password=hunter2',
  'status hunter2',
  'connection add notes --definition notes --settings {hunter2',
])('"%s" is wrong usage, which echoes no value and creates nothing', async (line) => {
  const cli = new BuiltCli();
  const { status, stdout, stderr } = await cli.run([...words(line), '--json']);
  expect([status, JSON.parse(stdout).error.code]).toEqual([2, 'invalid']);
  expect(stdout + stderr).not.toContain('hunter2');
  expect(existsSync(cli.home)).toBe(false);
});

test('only a command that owns the folder loads SQLite, and the bridge loads no zod either', async () => {
  const cli = await anInstalledCli();
  const hook = `import { registerHooks } from 'node:module';
    registerHooks({ load(url, context, next) {
      const loaded = next(url, context);
      if (/better-sqlite3/.test(url)) console.error('loaded SQLite');
      if (/ZodError/.test(loaded.source)) console.error('loaded zod');
      return loaded;
    } });`;
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(hook)}` };
  async function loadedBy(line: string, more = {}) {
    const { status, stderr } = await cli.run(words(line), { env: { ...env, ...more } });
    expect(status, stderr).toBe(0);
    return stderr;
  }
  expect(await loadedBy('profile list')).toMatch(/(?=.*loaded SQLite)(?=.*loaded zod)/s);
  expect(await loadedBy('status')).not.toContain('SQLite');
  await cli.serve();
  expect(await loadedBy('profile list')).not.toContain('SQLite');
  const { token } = await cli.json(words('device create host'));
  expect(await loadedBy('mcp --profile personal', { BRAINCAT_DEVICE_TOKEN: token })).toBe('');
});

test('a device pairs with no service running, and keeps its token privately', async () => {
  const cli = await anInstalledCli();
  const pairing = cli.start(words('device pair ../laptop --json'));
  const code = (await firstLine(pairing.child.stderr)).replace('Pairing code: ', '');
  await cli.json(['device', 'approve', code]);
  const { tokenFile } = JSON.parse((await pairing.ended).stdout);
  expect(tokenFile.startsWith(join(cli.home, 'devices'))).toBe(true);
  expect(statSync(tokenFile).mode & 0o777).toBe(0o600);

  const { socket } = await cli.serve();
  const device = createClient(sendOverSocket(socket, readFileSync(tokenFile, 'utf8')));
  expect(await device('operation.open', { kind: 'context' })).toMatchObject({ kind: 'context' });
});

describe('manifest inspect', () => {
  test('needs no data folder, reads UTF-16, and shows hidden characters', async () => {
    const cli = new BuiltCli();
    const tools = [aTool('echo', { description: 'a\u001b[2J\u202eb' })];
    const text = `\ufeff${JSON.stringify(aManifest('notes', { tools }))}`;
    const ending = await cli.run(['manifest', 'inspect', aFile(Buffer.from(text, 'utf16le'))]);
    expect(ending.status).toBe(0);
    expect(ending.stdout).toContain(String.raw`a\u001b[2J\u202eb`);
    expect(existsSync(cli.home)).toBe(false);
  });

  test('takes a manifest at the size limit, and reports one past it', async () => {
    const cli = new BuiltCli();
    const input = JSON.stringify(aManifest('notes')).padEnd(LIMITS.manifestBytes);
    const inspect = words('manifest inspect -');
    expect(await cli.json(inspect, { input })).toMatchObject({ valid: true });
    expect(await cli.json(inspect, { input: `${input} `, status: 1 })).toMatchObject({
      valid: false,
      problems: [{ path: '$', message: expect.stringContaining('4 MiB') }],
    });
  });

  test('compares with the approved version, and leaves the catalogue as it was', async () => {
    const cli = await anInstalledCli((app) => app.define(aManifest('notes')));
    const catalogue = () => readFileSync(join(cli.home, 'catalogue.db'));
    const before = catalogue();
    const input = JSON.stringify(aManifest('notes', { tools: [aTool('find')] }));
    const inspect = async () => (await cli.run(words('manifest inspect -'), { input })).stdout;
    expect(await inspect()).toContain('+ tool find\n  - tool echo');
    expect(catalogue().equals(before)).toBe(true);
    await cli.serve();
    expect(await inspect()).toContain('+ tool find\n  - tool echo');
  });
});

import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { anInstalledCli, BRAINCAT, BuiltCli } from '#fixtures/cli.ts';
import { PASSPHRASE } from '#fixtures/installation.ts';
import { aManifest } from '#fixtures/manifests/builders.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { jsonObject } from './json-object.ts';

const words = (line: string) => line.split(' ');

test.each([
  ['export team.json', 'Usage: braincat export [--out <file>]'],
  ['member set reader', 'Usage: braincat member set <user> --role <role>'],
  ['manifest capture --key k npx -y server', '(--url <url> | -- <command> [arg...])'],
  ['backup -', 'Name a file'],
  ['restore -', 'Name a file'],
  ['audit export -', 'Name a file'],
  ['audit export audit.json', 'Name a .csv or .jsonl file'],
  ['host import --yes --profile mine --connect curser', '--connect takes claude-desktop,'],
])('"%s" is told how to write it', async (line, remedy) => {
  const { status, stderr } = await new BuiltCli().run(words(line));
  expect([status, stderr]).toEqual([2, expect.stringContaining(remedy)]);
});

test('a refusal names the command that lists what there is, and the flag for a Brain', async () => {
  const cli = await anInstalledCli((app) => app.owner('brain.create', { name: 'second' }));
  const steps = {
    'profile list': 'Name it with --brain.',
    '--brain main agent show x': '"braincat agent list"',
    '--brain main workflow show x': '"braincat workflow list"',
    '--brain main connection show x': '"braincat connection list"',
    '--brain main profile show x': '"braincat profile list"',
    '--brain main call x --profile personal': '"braincat tools"',
    '--brain main catalog add x': '"braincat catalog list"',
    'definition show x': '"braincat definition list"',
  };
  for (const [line, step] of Object.entries(steps)) {
    expect((await cli.run(words(line))).stderr, line).toContain(step);
  }
}, 120_000);

test('every problem of a file is shown, also those that share their words', async () => {
  const cli = await anInstalledCli();
  const members = Array.from({ length: 5 }, () => ({ role: 'reader' }));
  const input = `\`\`\`json\n${JSON.stringify({ format: 1, members })}\n\`\`\`\n`;
  const { stderr } = await cli.run(words('apply -'), { input });
  expect(stderr.match(/members\[\d\]\.name: is required/g)).toHaveLength(5);
});

test('a file that cannot be written has its cause in words, and export takes - for output', async () => {
  const cli = await anInstalledCli();
  const file = join(scratchFolder(), 'missing', 'file');
  for (const line of ['backup', 'audit export', 'export --out']) {
    const { error } = await cli.json([...words(line), file], { status: 1 });
    expect(error.message).toBe(`Cannot write ${file}: its folder does not exist. Check the path.`);
  }
  expect(await cli.json(words('export --out -'))).toMatchObject({ format: 1 });
});

test('a change that has no effect on any tool or right says so', async () => {
  const cli = await anInstalledCli(async (app) => {
    await app.connect('notes');
    await app.owner('profile.create', { name: 'daily' });
  });
  const policy = await cli.run(words('connection policy notes --override ehco=always echo=always'));
  expect(policy.stdout.match(/No cached tool is named "\w+"/g)).toEqual([
    'No cached tool is named "ehco"',
  ]);
  const grant = await cli.run(words('grant set daily --everyone'));
  expect([grant.status, grant.stdout]).toEqual([0, expect.stringContaining('Add --use')]);
});

test('explain recognises the name that a host sees', async () => {
  const cli = await anInstalledCli(async (app) => {
    await app.connect('notes');
    await app.owner('profile.create', { name: 'daily', connections: ['notes'] });
  });
  await cli.json(words('grant set daily --everyone --use'));
  const { stdout } = await cli.run(words('explain daily notes notes__echo'));
  expect(stdout).toContain('Leave out "notes__"');
});

test('inspection shows arguments as words, and what is filled in as such', async () => {
  const manifest = aManifest('notes', {
    arguments: ['--root', '/my notes', '', { secret: 'KEY', prefix: '--key=' }],
    environment: { AUTH: { secret: 'KEY', prefix: 'Bearer ' } },
  });
  const input = JSON.stringify(manifest);
  const { stdout } = await new BuiltCli().run(words('manifest inspect -'), { input });
  expect(stdout).toMatch(/^Arguments +--root "\/my notes" "" --key=‹secret KEY›$/m);
  expect(stdout).toMatch(/^Environment +AUTH="Bearer "‹secret KEY›$/m);
});

test('JSON in an option is read as a file is, and its fault is named', () => {
  const read = jsonObject('--arguments');
  expect(read('```json\r\n{"path": "a",}\r\n```')).toEqual({ path: 'a' });
  expect(() => read('{“path”: “a”}')).toThrow('line 1, column 2: curly quotes');
  expect(() => read('[]')).toThrow('--arguments takes a JSON object');
});

test.runIf(process.platform === 'linux')('output to a full disk is told in a line', async () => {
  const script = '"$0" "$1" --help > /dev/full';
  await expect(
    promisify(execFile)('sh', ['-c', script, process.execPath, BRAINCAT]),
  ).rejects.toMatchObject({
    code: 1,
    stderr: 'Cannot write standard output: its disk is full. Free some space.\n',
  });
});

test('a stale BRAINCAT_PASSPHRASE does not keep the right one from being given', async () => {
  const cli = await anInstalledCli((app) =>
    app.owner('vault.setPassphrase', { passphrase: PASSPHRASE }),
  );
  await cli.serve();
  const options = { env: { BRAINCAT_PASSPHRASE: 'an old passphrase' }, input: `${PASSPHRASE}\n` };
  expect(await cli.json(['vault', 'unlock'], options)).toMatchObject({ state: 'open' });
});

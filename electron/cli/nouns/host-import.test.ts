import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { anInstalledCli } from '#fixtures/cli.ts';
import { PASSPHRASE } from '#fixtures/installation.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { scriptedProgram } from '#fixtures/servers/scripted.ts';
import { putFile, userHomeVariables } from '#fixtures/user-home.ts';

const KEY = 'planted-4f9a1c77d2';

test('previews until confirmed, then imports, grants and connects', async () => {
  const cli = await anInstalledCli();
  const server = scriptedProgram();
  const home = scratchFolder();
  const notes = {
    command: server.endpoint.command,
    args: server.endpoint.arguments,
    env: { NOTES_API_KEY: KEY, SPARE_TOKEN: '${env:SPARE_TOKEN}' },
  };
  const file = putFile(home, '.cursor/mcp.json', JSON.stringify({ mcpServers: { notes } }));
  const env = {
    ...userHomeVariables(home),
    BRAINCAT_PASSPHRASE: PASSPHRASE,
    SPARE_TOKEN: `${KEY}-2`,
  };

  const preview = await cli.run(['host', 'import', file], { env });
  expect(preview.stdout).toContain('NOTES_API_KEY=‹secret NOTES_API_KEY›');
  expect(preview.stdout).not.toContain(KEY);
  expect(server.pids()).toEqual([]);

  const flags = ['--yes', '--profile', 'mine', '--grant-use', '--connect', 'cursor'];
  expect(await cli.json(['host', 'import', ...flags], { env })).toMatchObject({
    imported: [{ name: 'notes', outcome: 'created', health: 'ok' }],
    profile: { name: 'mine', rights: { use: true } },
    connected: [{ replaced: ['notes'] }],
  });
  expect(readFileSync(file, 'utf8')).not.toContain(KEY);
});

test("names the entries that stay in a project's file, and prints stderr line by line", async () => {
  const cli = await anInstalledCli();
  const home = scratchFolder();
  const { command, arguments: args } = scriptedProgram({
    stderr: 'one\ntwo',
    exitAtStart: 1,
  }).endpoint;
  const config = JSON.stringify({ mcpServers: { notes: { command, args } } });
  const file = putFile(home, 'shop/.cursor/mcp.json', config);
  const flags = ['--yes', '--profile', 'mine', '--connect', 'cursor'];
  const env = userHomeVariables(home);
  const { stdout } = await cli.run(['host', 'import', file, ...flags], { env });
  expect(stdout).toContain(`Still in their files, with any keys:\n  ${file}: notes`);
  expect(stdout).toContain('one\n  two');
});

test('refuses a --set that fills nothing in, and says what was left unfilled', async () => {
  const cli = await anInstalledCli();
  const { command, arguments: args } = scriptedProgram().endpoint;
  const notes = { command, args, env: { FOLDER: '${env:NOTES_FOLDER}' } };
  const input = JSON.stringify({ mcpServers: { notes } });
  const importing = (...flags: string[]) =>
    cli.run(['host', 'import', '-', '--yes', ...flags], { input });

  expect(await importing('--set', `NOTES_FOLDR=${KEY}`)).toEqual({
    status: 2,
    stdout: '',
    stderr: '--set names a placeholder that no server has. It takes NOTES_FOLDER.\n',
  });
  expect((await importing()).stdout).toMatch(/Imported notes.*no value for NOTES_FOLDER/s);
  expect((await importing('--set', 'NOTES_FOLDER=/srv')).stdout).toContain(
    '--set left NOTES_FOLDER as it was',
  );
});

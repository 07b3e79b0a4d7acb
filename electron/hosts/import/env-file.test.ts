import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { filesHolding } from '#fixtures/connect.ts';
import { scratchUserHome } from '#fixtures/hosts.ts';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { scriptedProgram } from '#fixtures/servers/scripted.ts';
import { putFile } from '#fixtures/user-home.ts';
import type { ImportSource } from '#shared/contract/host-import.ts';

const KEY = 'planted-key';
const SALT = 'q7Zr41mmPx9Lk2Vd';

const configOf = (fields: object) =>
  JSON.stringify({ servers: { notes: { command: process.execPath, ...fields } } });

async function aProject(variables: string) {
  const home = scratchUserHome();
  const app = await anInstallation();
  const envFile = putFile(home, 'project/.env', variables);
  const config = (fields: object, at = 'project/.vscode/mcp.json') => ({
    path: putFile(home, at, configOf(fields)),
  });
  const preview = (source: ImportSource) => app.owner('hostImport.preview', { sources: [source] });
  return { app, envFile, config, preview };
}

test("a file's variables are imported under the entry's own, and its keys go to the vault", async () => {
  const lines = ['# mine', `export API_KEY="${KEY}"`, `SALT=${SALT}`, 'MODE=file', 'RAW=${X}', ''];
  const { app, envFile, config, preview } = await aProject(`\uFEFF${lines.join('\r\n')}`);
  const args = scriptedProgram().endpoint.arguments;
  const source = config({ args, envFile: '${workspaceFolder}/.env', env: { MODE: 'entry' } });
  const { servers } = await preview(source);
  expect(servers[0]?.launch.environment).toEqual({
    API_KEY: { secret: 'API_KEY' },
    SALT: { secret: 'SALT' },
    MODE: 'entry',
    RAW: '${X}',
  });
  expect(servers[0]?.warnings).toContainEqual(expect.stringContaining(envFile));

  await app.owner('hostImport.apply', { sources: [source], servers: [{ id: servers[0]!.id }] });
  expect(await app.owner('connection.test', { connection: 'notes' })).toMatchObject({
    health: 'ok',
  });
  // It is recognised only if the vault holds the same keys.
  expect((await preview(source)).servers[0]?.imported?.name).toBe('notes');
  for (const secret of [KEY, SALT]) {
    expect(JSON.stringify(servers)).not.toContain(secret);
    expect(filesHolding(app.home, secret)).toEqual([]);
  }
});

test('a paste never has a file read, and its entry is left out', async () => {
  const { envFile, preview } = await aProject('MODE=private');
  expect(await preview({ text: configOf({ envFile }) })).toMatchObject({
    servers: [],
    skipped: [{ entry: 'notes', reason: expect.stringContaining('envFile is not read') }],
  });
});

test('only the owner has a file read', async () => {
  const { app, envFile, config } = await aProject('MODE=private');
  const admin = await app.addMember('admin', 'admin');
  await refused('forbidden', admin('hostImport.preview', { sources: [config({ envFile })] }));
});

test.each([
  ['.env', 'project/.cursor/mcp.json'],
  ['~/project/.env', '.cursor/mcp.json'],
  ['${userHome}/project/.env', 'mcp.json'],
])('%s is found from %s', async (envFile, at) => {
  const { config, preview } = await aProject('MODE=file');
  const { servers } = await preview(config({ envFile }, at));
  expect(servers[0]?.launch.environment).toEqual({ MODE: 'file' });
});

test.each([
  ['absent.env', 'project/.vscode/mcp.json', 'absent.env does not exist'],
  ['${workspaceFolder}/.env', '.cursor/mcp.json', 'Write it out in full'],
  ['.env', 'project/mcp.json', 'is relative'],
  ['.env', 'project/.vscode/mcp.json', 'not NAME=value'],
])('%s in %s leaves the entry out: %s', async (envFile, at, reason) => {
  const { config, preview } = await aProject(`API_KEY ${KEY}==`);
  const found = await preview(config({ envFile }, at));
  expect(found).toMatchObject({
    servers: [],
    skipped: [{ reason: expect.stringContaining(reason) }],
  });
  expect(JSON.stringify(found)).not.toContain(KEY);
});

test.each([
  ['1 MiB', '#'.repeat(2 ** 20 + 1)],
  ['500 names', Array.from({ length: 501 }, (_, n) => `NAME_${n}=1`).join('\n')],
])('a file past %s leaves the entry out', async (limit, variables) => {
  const { envFile, config, preview } = await aProject(variables);
  expect((await preview(config({ envFile }))).skipped[0]?.reason).toContain(limit);
});

test('a key that changes in the file after the preview is stale', async () => {
  const { app, envFile, config, preview } = await aProject(`API_KEY=${KEY}`);
  const source = config({ envFile });
  const servers = (await preview(source)).servers.map(({ id }) => ({ id }));
  writeFileSync(envFile, `API_KEY=${KEY}-2`);
  await refused('stale', app.owner('hostImport.apply', { sources: [source], servers }));
});

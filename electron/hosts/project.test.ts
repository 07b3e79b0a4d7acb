import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchUserHome } from '#fixtures/hosts.ts';
import { anInstallation } from '#fixtures/installation.ts';
import { putFile } from '#fixtures/user-home.ts';

async function previewed(at: string, entry: object) {
  const home = scratchUserHome();
  const app = await anInstallation();
  for (const program of ['shop/run.sh', 'bin/npx']) chmodSync(putFile(home, program, ''), 0o755);
  putFile(home, 'shop/src/server.ts', '');
  const path = putFile(home, at, JSON.stringify({ mcpServers: { one: entry } }));
  const { servers } = await app.owner('hostImport.preview', { sources: [{ path }] });
  return { project: join(home, 'shop'), ...servers[0]! };
}

const node = (...args: string[]) => ({ command: process.execPath, args });
const npx = (...args: string[]) => ({ command: '${userHome}/bin/npx', args });

test.each([
  ['shop/.mcp.json', node('./server.js')],
  ['shop/.mcp.json', { command: './run.sh' }],
  ['shop/opencode.json', node('server.js')],
  ['shop/.gemini/settings.json', npx('files@1.0.0', '.')],
  ['shop/.cursor/mcp.json', npx('tsx@1.0.0', 'src/server.ts')],
  ['shop/.cursor/mcp.json', { ...npx('memory@1.0.0'), env: { FILE: './memory.json' } }],
  ['shop/.mcp.json', npx('memory@1.0.0', '--store', '.cache/memory')],
  ['shop/.mcp.json', npx('db@1.0.0', '--path=src/new')],
  ['shop/.mcp.json', { ...npx('memory@1.0.0'), env: { FILE: 'memory.json' } }],
  ['shop/.vscode/mcp.json', { command: '${workspaceFolder}/run.sh', cwd: '${workspaceFolder}' }],
])('in %s, %j starts in the project', async (at, entry) => {
  const { project, launch, warnings, blanks } = await previewed(at, entry);
  expect([launch.cwd, warnings, blanks]).toEqual([project, [], []]);
});

test('a package that is given nothing of the project is not tied to it', async () => {
  const { launch } = await previewed('shop/.mcp.json', npx('-y', 'clock@1.0.0'));
  expect(launch.cwd).toBeUndefined();
});

test.each(['.cursor/mcp.json', '.config/opencode/opencode.json', 'shop/servers.json'])(
  '%s is of no project, and a relative path in it gets a warning',
  async (at) => {
    const { launch, warnings } = await previewed(at, node('.'));
    expect([launch.cwd, warnings]).toEqual([undefined, [expect.stringContaining('home folder')]]);
  },
);

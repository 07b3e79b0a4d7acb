import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '#fixtures/scratch.ts';
import { putFile } from '#fixtures/user-home.ts';
import { bridgeLaunch } from './launch.ts';
import { findHostFiles } from './locate.ts';

test.each([
  ['darwin', 'claude-desktop', 'Library/Application Support/Claude/claude_desktop_config.json'],
  [
    'win32',
    'claude-desktop',
    'AppData/Local/Packages/Claude_1/LocalCache/Roaming/Claude/claude_desktop_config.json',
  ],
  ['win32', 'zed', 'AppData/Roaming/Zed/settings.json'],
  ['linux', 'vscode', '.config/Code/User/profiles/work/mcp.json'],
  ['linux', 'opencode', '.config/opencode/opencode.jsonc'],
] as const)('on %s, finds %s', (platform, host, path) => {
  const home = scratchFolder();
  const file = putFile(home, path, '{}');
  expect(findHostFiles({ platform, home, env: {} })).toMatchObject([{ host, file, exists: true }]);
});

test('an installed host with no file yet is found, but not its other settings', () => {
  const home = scratchFolder();
  putFile(home, '.config/Code/User/settings.json', '{"editor.tabSize": 2}');
  expect(findHostFiles({ platform: 'linux', home, env: {} })).toMatchObject([
    { file: join(home, '.config/Code/User/mcp.json'), exists: false },
  ]);
});

test('the desktop app runs its CLI as Node, and passes on no secret', () => {
  const env = { BRAINCAT_HOME: 'data', BRAINCAT_PASSPHRASE: 'secret' };
  expect(
    bridgeLaunch('/data', [], { execPath: '/app', env, versions: { electron: '45' } }),
  ).toEqual({
    command: '/app',
    args: [expect.stringMatching(/cli\.js$/), 'mcp'],
    env: { BRAINCAT_HOME: '/data', ELECTRON_RUN_AS_NODE: '1' },
  });
});

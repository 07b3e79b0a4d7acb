import { normalize } from 'node:path';
import { expect, test } from 'vitest';
import { titleOf } from './titles.ts';

test('the files of one host get different titles', () => {
  const hints = {
    '/u/Code/User/mcp.json': null,
    '/u/Code/User/profiles/work/mcp.json': 'profiles/work',
    '/u/Code/User/settings.json': 'settings.json',
    '/u/src/shop/.vscode/mcp.json': 'shop/.vscode',
    '/u/a/site/.vscode/mcp.json': '/u/a/site/.vscode/mcp.json',
    '/u/b/site/.vscode/mcp.json': '/u/b/site/.vscode/mcp.json',
    '/u/mcp.json': '/u/mcp.json',
  };
  const all = [
    { host: 'cursor' as const, file: normalize('/u/.cursor/mcp.json') },
    ...Object.keys(hints).map((file) => ({ host: 'vscode' as const, file: normalize(file) })),
  ];
  expect(all.map((place) => titleOf(place, all))).toEqual([
    'Cursor',
    ...Object.values(hints).map((hint) => (hint ? `VS Code (${normalize(hint)})` : 'VS Code')),
  ]);
});

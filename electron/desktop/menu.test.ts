import { expect, it } from 'vitest';
import type { MenuCommand } from '#shared/bridge.ts';
import { SECTIONS } from '#shared/sections.ts';
import { applicationMenu, editMenu, type MenuOptions } from './menu.ts';

function items(options: Partial<MenuOptions>) {
  const defaults = { isMac: false, hasDeveloperTools: false, send() {}, openDataFolder() {} };
  return applicationMenu({ ...defaults, ...options }).flatMap((menu) =>
    Array.isArray(menu.submenu) ? menu.submenu : [menu],
  );
}

function roles(options: Partial<MenuOptions>) {
  return items(options).map((item) => item.role);
}

it('offers every command of the page, and no shortcut twice', () => {
  const sent: MenuCommand[] = [];
  const commands = items({ send: (command) => sent.push(command) }).filter(
    (i) => 'accelerator' in i,
  );
  for (const { click } of commands) (click as () => void)();

  expect(sent).toEqual([
    { type: 'registerConnector' },
    { type: 'inspectManifest' },
    { type: 'openPalette' },
    ...SECTIONS.map((section) => ({ type: 'go', section })),
  ]);
  const shortcuts = commands.flatMap((item) => item.accelerator ?? []);
  expect(new Set(shortcuts).size).toBe(shortcuts.length);
});

it('puts Quit in the app menu on macOS, and under File elsewhere', () => {
  expect(roles({ isMac: true })).toContain('appMenu');
  expect(roles({ isMac: true })).not.toContain('quit');
  expect(roles({ isMac: false })).toContain('quit');
});

it('offers developer tools only when asked to', () => {
  expect(roles({ hasDeveloperTools: true })).toContain('toggleDevTools');
  expect(roles({ hasDeveloperTools: false })).not.toContain('toggleDevTools');
});

it('offers on a right click what can be done there', () => {
  expect(editMenu({ isEditable: true, selectionText: '' })).toContainEqual({ role: 'paste' });
  expect(editMenu({ isEditable: false, selectionText: 'id' })).toEqual([{ role: 'copy' }]);
  expect(editMenu({ isEditable: false, selectionText: '' })).toEqual([]);
});

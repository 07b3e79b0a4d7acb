import type { MenuItemConstructorOptions as Item } from 'electron';
import type { MenuCommand } from '#shared/bridge.ts';
import { SECTION_LABELS, SECTIONS } from '#shared/sections.ts';

const SEPARATOR: Item = { type: 'separator' };

export interface MenuOptions {
  isMac: boolean;
  hasDeveloperTools: boolean;
  send: (command: MenuCommand) => void;
  openDataFolder: () => void;
}

export function applicationMenu(options: MenuOptions): Item[] {
  const { isMac, hasDeveloperTools, send, openDataFolder } = options;

  function item(label: string, key: string | undefined, command: MenuCommand): Item {
    return { label, accelerator: key && `CmdOrCtrl+${key}`, click: () => send(command) };
  }

  const file: Item[] = [
    item('Register Connector…', 'O', { type: 'registerConnector' }),
    item('Inspect Manifest…', 'Shift+O', { type: 'inspectManifest' }),
    SEPARATOR,
    { role: isMac ? 'close' : 'quit' },
  ];
  const view: Item[] = [
    { role: 'reload' },
    ...onlyIf(hasDeveloperTools, { role: 'toggleDevTools' }),
    SEPARATOR,
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    SEPARATOR,
    { role: 'togglefullscreen' },
  ];
  const go: Item[] = [
    item('Command Palette…', 'K', { type: 'openPalette' }),
    SEPARATOR,
    ...SECTIONS.map((section, index) =>
      item(SECTION_LABELS[section], '123456789'[index], { type: 'go', section }),
    ),
  ];
  const help: Item[] = [
    { label: 'Open Data Folder', click: openDataFolder },
    ...onlyIf(!isMac, { role: 'about' }),
  ];

  return [
    ...onlyIf(isMac, { role: 'appMenu' }),
    { label: '&File', submenu: file },
    { role: 'editMenu' },
    { label: '&View', submenu: view },
    { label: '&Go', submenu: go },
    { role: 'windowMenu' },
    { role: 'help', submenu: help },
  ];
}

/** What a right click offers. Electron has no such menu of its own. */
export function editMenu(target: { isEditable: boolean; selectionText: string }): Item[] {
  if (!target.isEditable) return onlyIf(target.selectionText !== '', { role: 'copy' });
  return [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, SEPARATOR, { role: 'selectAll' }];
}

function onlyIf(condition: boolean, item: Item): Item[] {
  return condition ? [item] : [];
}

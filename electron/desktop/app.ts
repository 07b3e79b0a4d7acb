import { app, Menu, safeStorage, shell } from 'electron';
import { ownFolder } from '../folder/own.ts';
import { BUILT } from './built.ts';
import { offerRetry, pickManifest } from './dialogs.ts';
import { confinePages, openInBrowser } from './hardening.ts';
import { answerBridge, sendMenuCommand } from './ipc.ts';
import { applicationMenu } from './menu.ts';
import { safeStorageWrapper } from './safe-storage.ts';
import { APP_ADDRESS } from './trust.ts';
import { windowSession } from './window-session.ts';
import { bringToFront, createWindow } from './window.ts';

type OwnedFolder = Awaited<ReturnType<typeof ownFolder>>;

/** Starts the service and opens the window on it. Electron is ready by now. */
export async function runDesktop(home: string): Promise<void> {
  const folder = await openService(home);
  if (!folder) return app.exit(1);
  app.once('will-quit', (event) => {
    event.preventDefault();
    void folder.stop().finally(() => app.exit());
  });

  confinePages(BUILT.renderer);
  const window = createWindow();
  answerBridge(window.webContents, {
    call: windowSession(folder.service, home),
    pickManifest: () => pickManifest(window),
    openInBrowser,
  });

  const menu = applicationMenu({
    isMac: process.platform === 'darwin',
    hasDeveloperTools: !app.isPackaged,
    send(command) {
      bringToFront(window);
      sendMenuCommand(window.webContents, command);
    },
    openDataFolder: () => void shell.openPath(home),
  });
  Menu.setApplicationMenu(Menu.buildFromTemplate(menu));
  app.setAboutPanelOptions({
    applicationName: app.name,
    applicationVersion: app.getVersion(),
    iconPath: BUILT.icon,
  });

  app.on('second-instance', () => bringToFront(window));
  app.on('activate', () => bringToFront(window));
  app.on('window-all-closed', () => app.quit());

  await window.loadURL(APP_ADDRESS).catch((error: NodeJS.ErrnoException) => {
    // Closing or reloading the window while it loads is no failure.
    if (!window.isDestroyed() && error.code !== 'ERR_ABORTED') throw error;
  });
}

async function openService(home: string): Promise<OwnedFolder | null> {
  try {
    return await ownFolder({ home, role: 'desktop', safeStorage: safeStorageWrapper(safeStorage) });
  } catch (error) {
    return (await offerRetry(home, error)) ? openService(home) : null;
  }
}

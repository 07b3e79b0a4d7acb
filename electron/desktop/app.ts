import { app, Menu, safeStorage, shell } from 'electron';
import Store from 'electron-store';
import { createClient, type Send } from '#shared/client.ts';
import { HIDDEN, launchOf, recordLaunch } from '../folder/launch.ts';
import { type OwnedFolder, ownFolder } from '../folder/own.ts';
import { Attention } from './attention.ts';
import { BUILT } from './built.ts';
import { offerRetry, showRefusal } from './dialogs.ts';
import { confinePages } from './hardening.ts';
import { loginItem } from './login-item.ts';
import { MainWindow } from './main-window.ts';
import { applicationMenu } from './menu.ts';
import { Preferences } from './preferences.ts';
import { safeStorageWrapper } from './safe-storage.ts';
import { createTray } from './tray.ts';
import { windowSession } from './window-session.ts';

const { platform, env, execPath } = process;

/** Starts the service, with the tray and the window on it. Electron is ready by now. */
export async function runDesktop(home: string): Promise<void> {
  // A person may open the app while a hidden start still waits for the data folder.
  let isWanted = !startsHidden();
  onOpenedAgain(() => (isWanted = true));

  const folder = await openService(home);
  if (!folder) return app.exit(1);

  const launch = launchOf({ isPackaged: app.isPackaged, appPath: app.getAppPath(), execPath });
  recordLaunch(home, launch);
  const preferences = new Preferences(
    new Store<{ closeToTray: unknown }>({ name: 'preferences', clearInvalidConfig: true }),
    loginItem({ app, launch, platform, env, home }),
    platform,
  );

  confinePages(BUILT.renderer);
  const session = windowSession(folder.service, home);
  const window = new MainWindow(session, preferences);
  installMenu(window, home);
  const attention = attendInTray(window, session);
  folder.service.onChange(() => attention.nudge());

  onOpenedAgain(() => window.show());
  app.on('activate', () => window.show());
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    attention.close();
    void folder.stop().finally(() => app.exit());
  });
  if (isWanted) window.show();
}

function onOpenedAgain(listener: () => void): void {
  app.on('second-instance', (_event, argv) => {
    if (!argv.includes(HIDDEN)) listener();
  });
}

function startsHidden(): boolean {
  if (process.argv.includes(HIDDEN)) return true;
  return platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin;
}

async function openService(home: string): Promise<OwnedFolder | null> {
  try {
    return await ownFolder({ home, role: 'desktop', safeStorage: safeStorageWrapper(safeStorage) });
  } catch (error) {
    return (await offerRetry(home, error)) ? openService(home) : null;
  }
}

function installMenu(window: MainWindow, home: string): void {
  const menu = applicationMenu({
    isMac: platform === 'darwin',
    hasDeveloperTools: !app.isPackaged,
    send: (command) => window.show(command),
    openDataFolder: () => void shell.openPath(home),
  });
  Menu.setApplicationMenu(Menu.buildFromTemplate(menu));
  app.setAboutPanelOptions({
    applicationName: app.name,
    applicationVersion: app.getVersion(),
    iconPath: BUILT.icon,
  });
}

/** The tray has no authority of its own: it asks as the window's session. */
function attendInTray(window: MainWindow, session: Send): Attention {
  const call = createClient(session);
  const tray = createTray({
    open: () => window.show(),
    openInbox: () => window.show({ type: 'go', section: 'approvals' }),
    setPaused(paused) {
      call('calls.pause', { paused }).catch((error: unknown) => {
        attention.nudge();
        return showRefusal(paused ? 'Calls were not paused' : 'Calls are still paused', error);
      });
    },
    quit: () => app.quit(),
  });
  const attention = new Attention(call, tray);
  void attention.refresh();
  return attention;
}

import { app, BrowserWindow, Menu, nativeTheme, screen } from 'electron';
import Store from 'electron-store';
import { BUILT } from './built.ts';
import { editMenu } from './menu.ts';
import { MINIMUM_SIZE, restorePlacement } from './placement.ts';

/** While `staysOpen`, closing the window only hides it. */
export function createWindow(staysOpen: () => boolean): BrowserWindow {
  const state = new Store<{ placement: unknown }>({ name: 'window', clearInvalidConfig: true });
  const screens = screen.getAllDisplays().map((display) => display.workArea);
  const { maximized, ...bounds } = restorePlacement(state.get('placement'), screens);

  const window = new BrowserWindow({
    ...bounds,
    minWidth: MINIMUM_SIZE.width,
    minHeight: MINIMUM_SIZE.height,
    title: app.name,
    icon: BUILT.icon,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16171b' : '#ffffff',
    webPreferences: {
      preload: BUILT.preload,
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (maximized) window.maximize();

  window.on('close', () => {
    try {
      state.set('placement', { ...window.getNormalBounds(), maximized: window.isMaximized() });
    } catch {
      // A full disk must not keep the window open.
    }
  });
  window.webContents.on('context-menu', (_event, target) => {
    const items = editMenu(target);
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window });
  });
  hideInsteadOfClosing(window, staysOpen);
  return window;
}

export function bringToFront(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
}

function hideInsteadOfClosing(window: BrowserWindow, staysOpen: () => boolean): void {
  function hide(event: Electron.Event): void {
    if (!staysOpen()) return;
    event.preventDefault();
    // On macOS, hiding a full-screen window would leave its empty space behind.
    if (process.platform === 'darwin' && window.isFullScreen()) app.hide();
    else window.hide();
  }
  window.on('close', hide);
  app.once('before-quit', () => window.off('close', hide));
}

import { app, BrowserWindow, Menu, nativeTheme, screen } from 'electron';
import Store from 'electron-store';
import { BUILT } from './built.ts';
import { editMenu } from './menu.ts';
import { MINIMUM_SIZE, restorePlacement } from './placement.ts';

export function createWindow(): BrowserWindow {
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
  if (process.platform === 'darwin') hideInsteadOfClosing(window);
  return window;
}

export function bringToFront(window: BrowserWindow): void {
  if (window.isDestroyed()) return;
  if (window.isMinimized()) window.restore();
  window.show();
}

/** On macOS an app stays in the Dock when its window is closed. */
function hideInsteadOfClosing(window: BrowserWindow): void {
  function hide(event: Electron.Event): void {
    event.preventDefault();
    // Hiding a full-screen window would leave its empty space behind.
    if (window.isFullScreen()) app.hide();
    else window.hide();
  }
  window.on('close', hide);
  app.once('before-quit', () => window.off('close', hide));
}

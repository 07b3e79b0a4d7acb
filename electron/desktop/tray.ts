import { join } from 'node:path';
import { app, Menu, Notification, Tray } from 'electron';
import type { Note, Standing, Surfaces } from './attention.ts';
import { BUILT } from './built.ts';
import { type TrayActions, type TrayView, trayView } from './tray-view.ts';

const IS_MAC = process.platform === 'darwin';

/** macOS tints an image whose name ends in "Template" to suit its menu bar. */
function image(icon: TrayView['icon']): string {
  return join(BUILT.trayIcons, `${icon}${IS_MAC ? 'Template' : ''}.png`);
}

export function createTray(actions: TrayActions): Surfaces {
  const tray = new Tray(image('idle'));
  // On macOS a click opens the menu.
  if (!IS_MAC) tray.on('click', actions.open);

  return {
    show(standing: Standing | null): void {
      const { icon, status, menu } = trayView(standing, actions);
      const waiting = standing?.waiting ?? 0;
      tray.setImage(image(icon));
      tray.setToolTip(`${app.name}: ${status}`);
      tray.setContextMenu(Menu.buildFromTemplate(menu));
      if (IS_MAC) tray.setTitle(waiting > 0 ? String(waiting) : '');
      app.setBadgeCount(waiting);
    },

    notify(note: Note): () => void {
      if (!Notification.isSupported()) return () => {};
      const notification = new Notification(note);
      notification.on('click', actions.openInbox);
      notification.show();
      return () => notification.close();
    },
  };
}

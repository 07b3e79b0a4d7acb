import { join } from 'node:path';

/** Where the build's other parts are, seen from the main bundle in out/main. */
export const BUILT = {
  preload: join(import.meta.dirname, '../preload/preload.cjs'),
  renderer: join(import.meta.dirname, '../renderer'),
  icon: join(import.meta.dirname, '../../resources/icon.png'),
  trayIcons: join(import.meta.dirname, '../../resources/tray'),
} as const;

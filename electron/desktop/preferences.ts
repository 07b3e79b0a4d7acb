import { z } from 'zod';
import type { DesktopPreferences } from '#shared/bridge.ts';
import type { LoginItem } from './login-item.ts';

const preferenceChanges = z.strictObject({
  startAtLogin: z.boolean().optional(),
  closeToTray: z.boolean().optional(),
});

export interface Saved {
  get(key: 'closeToTray'): unknown;
  set(key: 'closeToTray', value: boolean): void;
}

/** What belongs to this OS user's desktop, and not to an account or the catalogue. */
export class Preferences {
  readonly #saved: Saved;
  readonly #login: LoginItem | null;
  readonly #isMac: boolean;

  constructor(saved: Saved, login: LoginItem | null, platform: NodeJS.Platform) {
    this.#saved = saved;
    this.#login = login;
    this.#isMac = platform === 'darwin';
  }

  get closeToTray(): boolean | null {
    return this.#isMac ? null : this.#saved.get('closeToTray') !== false;
  }

  /** Applies what the page sent, and reads back what holds now. */
  update(changes: unknown): DesktopPreferences {
    const { startAtLogin, closeToTray } = preferenceChanges.parse(changes);
    if (startAtLogin !== undefined) this.#login?.set(startAtLogin);
    if (closeToTray !== undefined) this.#saved.set('closeToTray', closeToTray);
    return { startAtLogin: this.#login?.isOn() ?? null, closeToTray: this.closeToTray };
  }
}

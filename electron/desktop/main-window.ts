import { app, type BrowserWindow } from 'electron';
import type { MenuCommand } from '#shared/bridge.ts';
import type { Send } from '#shared/client.ts';
import { pickManifest, showFailure } from './dialogs.ts';
import { openInBrowser } from './hardening.ts';
import { answerBridge, sendMenuCommand } from './ipc.ts';
import type { Preferences } from './preferences.ts';
import { APP_ADDRESS } from './trust.ts';
import { bringToFront, createWindow } from './window.ts';

/** The one window. It is made when first wanted, so a start in the tray runs no renderer. */
export class MainWindow {
  readonly #call: Send;
  readonly #preferences: Preferences;
  #window?: BrowserWindow;

  constructor(call: Send, preferences: Preferences) {
    this.#call = call;
    this.#preferences = preferences;
  }

  show(command?: MenuCommand): void {
    if (!this.#window) return void this.#open(command).catch(cannotOpen);
    if (this.#window.isDestroyed()) return;
    bringToFront(this.#window);
    if (command) sendMenuCommand(this.#window.webContents, command);
  }

  async #open(command?: MenuCommand): Promise<void> {
    const staysOpen = (): boolean => this.#preferences.closeToTray !== false;
    const window = (this.#window = createWindow(staysOpen));
    answerBridge(window.webContents, {
      call: this.#call,
      pickManifest: () => pickManifest(window),
      openInBrowser,
      preferences: (changes) => Promise.resolve(this.#preferences.update(changes)),
    });

    try {
      await window.loadURL(APP_ADDRESS + (command?.type === 'go' ? `#/${command.section}` : ''));
      if (command && command.type !== 'go') this.show(command);
    } catch (error) {
      // Closing or reloading the window while it loads is no failure.
      const { code } = error as NodeJS.ErrnoException;
      if (!window.isDestroyed() && code !== 'ERR_ABORTED') throw error;
    }
  }
}

function cannotOpen(error: unknown): void {
  showFailure(error);
  app.quit();
}

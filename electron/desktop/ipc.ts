import { ipcMain, type WebContents } from 'electron';
import type { DesktopBridge, MenuCommand, PreferenceChanges } from '#shared/bridge.ts';
import { Refusal } from '#shared/errors.ts';
import { CHANNELS } from './channels.ts';
import { isTrustedSender } from './trust.ts';

type Requests = Omit<DesktopBridge, 'onMenuCommand'>;

/** Answers the bridge's requests, from this page alone. */
export function answerBridge(page: WebContents, requests: Requests): void {
  function answer<Name extends keyof Requests>(
    name: Name,
    handler: (...args: unknown[]) => ReturnType<Requests[Name]>,
  ): void {
    ipcMain.handle(CHANNELS[name], (event, ...args: unknown[]) => {
      if (!isTrustedSender(event.senderFrame, page.mainFrame)) {
        throw new Refusal('forbidden', 'Only the Brain Catalogue window may use this bridge.');
      }
      return handler(...args);
    });
  }

  answer('call', (method, input) => requests.call(String(method), input));
  answer('pickManifest', () => requests.pickManifest());
  answer('openInBrowser', (address) => requests.openInBrowser(String(address)));
  answer('preferences', (changes) => requests.preferences(changes as PreferenceChanges));
}

export function sendMenuCommand(page: WebContents, command: MenuCommand): void {
  page.send(CHANNELS.onMenuCommand, command);
}

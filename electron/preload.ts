import { contextBridge, ipcRenderer } from 'electron';
import type { DesktopBridge, MenuCommand } from '#shared/bridge.ts';
import { CHANNELS } from './desktop/channels.ts';

const bridge: DesktopBridge = {
  call: (method, input) => ipcRenderer.invoke(CHANNELS.call, method, input),
  pickManifest: () => ipcRenderer.invoke(CHANNELS.pickManifest),
  openInBrowser: (address) => ipcRenderer.invoke(CHANNELS.openInBrowser, address),
  preferences: (changes) => ipcRenderer.invoke(CHANNELS.preferences, changes),
  onMenuCommand(listener) {
    // The event stays here: it would hand the page `ipcRenderer`.
    function relay(_event: unknown, command: MenuCommand): void {
      listener(command);
    }
    ipcRenderer.on(CHANNELS.onMenuCommand, relay);
    return () => void ipcRenderer.off(CHANNELS.onMenuCommand, relay);
  },
};

contextBridge.exposeInMainWorld('braincat', bridge);

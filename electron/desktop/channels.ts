import type { DesktopBridge } from '#shared/bridge.ts';

/** One IPC channel for each member of the bridge, and no others. */
export const CHANNELS = {
  call: 'braincat:call',
  pickManifest: 'braincat:pick-manifest',
  openInBrowser: 'braincat:open-in-browser',
  preferences: 'braincat:preferences',
  onMenuCommand: 'braincat:menu-command',
} as const satisfies Record<keyof DesktopBridge, string>;

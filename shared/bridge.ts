import type { Section } from './sections.ts';

export interface PickedFile {
  name: string;
  text: string;
}

/** What the native menu can ask of the page. */
export type MenuCommand =
  | { type: 'go'; section: Section }
  | { type: 'registerConnector' }
  | { type: 'inspectManifest' }
  | { type: 'openPalette' };

export interface DesktopPreferences {
  /** Null where the OS cannot start this copy of the app on this data folder. */
  startAtLogin: boolean | null;
  /** Null on macOS, where closing a window never quits. */
  closeToTray: boolean | null;
}

export type PreferenceChanges = Partial<Record<keyof DesktopPreferences, boolean>>;

/** All that the preload gives the page, as `window.braincat`. A browser has none of it. */
export interface DesktopBridge {
  /** Resolves to the reply's JSON text, for refusals too. */
  call(method: string, input: unknown): Promise<string>;
  /** Shows the native file picker. Resolves to null if it was cancelled or the file was refused. */
  pickManifest(): Promise<PickedFile | null>;
  /** Opens an `http(s)` address in the system browser. Resolves to whether it did. */
  openInBrowser(address: string): Promise<boolean>;
  /** Applies the changes, if any, and resolves to what holds now. */
  preferences(changes: PreferenceChanges): Promise<DesktopPreferences>;
  /** Returns a function that stops listening. */
  onMenuCommand(listener: (command: MenuCommand) => void): () => void;
}

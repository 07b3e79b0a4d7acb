import { app, type BrowserWindow, dialog } from 'electron';
import type { PickedFile } from '#shared/bridge.ts';
import { readPickedManifest } from './manifest-file.ts';

const CANNOT_START = 'Brain Catalogue cannot start';

export async function pickManifest(window: BrowserWindow): Promise<PickedFile | null> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title: 'Choose a connector manifest',
    properties: ['openFile'],
    filters: [
      { name: 'Manifests', extensions: ['json'] },
      { name: 'All files', extensions: ['*'] },
    ],
  });
  const [path] = filePaths;
  if (!path) return null;

  try {
    return await readPickedManifest(path);
  } catch (error) {
    await dialog.showMessageBox(window, {
      type: 'warning',
      message: 'That file cannot be opened',
      detail: describe(error),
    });
    return null;
  }
}

/** Says why the service did not start. Resolves to whether the person wants to try again. */
export async function offerRetry(home: string, error: unknown): Promise<boolean> {
  const { response } = await dialog.showMessageBox({
    type: 'error',
    title: app.name,
    message: CANNOT_START,
    detail: `${describe(error)}\n\nData folder: ${home}`,
    buttons: ['Try Again', 'Quit'],
    defaultId: 0,
    cancelId: 1,
  });
  return response === 0;
}

/** For what was asked from the tray, where no page can show the answer. */
export async function showRefusal(message: string, error: unknown): Promise<void> {
  await dialog.showMessageBox({
    type: 'warning',
    title: app.name,
    message,
    detail: describe(error),
  });
}

/** The one dialog that also works before Electron is ready. */
export function showFailure(error: unknown): void {
  dialog.showErrorBox(CANNOT_START, describe(error));
}

function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import { runDesktop } from './desktop/app.ts';
import { showFailure } from './desktop/dialogs.ts';
import { registerAppScheme } from './desktop/hardening.ts';
import { dataFolder } from './folder/paths.ts';

/** The installer gives its shortcut this id. Windows shows notifications only if the app's matches. */
const APP_ID = 'app.braincatalogue.desktop';

/** Everything before the first `await` must happen before Electron is ready. */
async function main(): Promise<void> {
  const home = dataFolder();
  if (process.env.BRAINCAT_HOME) {
    // The single-instance lock lives here too, so each data folder can have its own window.
    const userData = join(home, 'desktop');
    mkdirSync(userData, { recursive: true, mode: 0o700 });
    app.setPath('userData', userData);
  }
  if (!app.requestSingleInstanceLock()) return app.quit();

  if (process.platform === 'win32') {
    app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath);
  }
  registerAppScheme();
  await app.whenReady();
  await runDesktop(home);
}

main().catch((error: unknown) => {
  showFailure(error);
  app.exit(1);
});

import { app, protocol, session, shell, type WebContents } from 'electron';
import { serveAsset } from './assets.ts';
import { APP_SCHEME, isAppAddress, isPermitted, webLink } from './trust.ts';

/** Gives the page an origin of its own. Under `file:`, `'self'` would mean the whole disk. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: APP_SCHEME, privileges: { standard: true, secure: true } },
  ]);
}

/** Serves the renderer, and confines every page that is created from now on. */
export function confinePages(rendererFolder: string): void {
  protocol.handle(APP_SCHEME, (request) => serveAsset(rendererFolder, request.url));

  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_page, permission, decide, { requestingUrl }) =>
    decide(isPermitted(permission, requestingUrl)),
  );
  defaultSession.setPermissionCheckHandler((_page, permission, origin) =>
    isPermitted(permission, origin),
  );
  defaultSession.setDevicePermissionHandler(() => false);
  // The spell checker would download its dictionaries.
  defaultSession.setSpellCheckerEnabled(false);

  app.on('web-contents-created', (_event, page) => confine(page));
}

function confine(page: WebContents): void {
  page.on('will-attach-webview', (event) => event.preventDefault());
  page.on('will-navigate', (event, address) => {
    // A page that reloads itself is not going anywhere.
    if (isAppAddress(address) && address === page.getURL()) return;
    event.preventDefault();
    void openInBrowser(address);
  });
  page.setWindowOpenHandler(({ url }) => {
    void openInBrowser(url);
    return { action: 'deny' };
  });
}

export async function openInBrowser(address: string): Promise<boolean> {
  const link = webLink(address);
  if (!link) return false;
  try {
    await shell.openExternal(link);
    return true;
  } catch {
    console.error('No browser could be opened.');
    return false;
  }
}

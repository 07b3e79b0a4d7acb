export const APP_SCHEME = 'braincat';
export const APP_ADDRESS = `${APP_SCHEME}://app/`;

interface Frame {
  readonly url: string;
}

/** Takes the addresses that Chromium reports, which it has already normalised. */
export function isAppAddress(address: string): boolean {
  return address.startsWith(APP_ADDRESS);
}

/** IPC is answered only for the top frame of our own window, while that shows the app. */
export function isTrustedSender(sender: Frame | null, topFrame: Frame): boolean {
  return sender === topFrame && isAppAddress(sender.url);
}

/** Copy buttons write to the clipboard. The page may not read it, or use any device. */
export function isPermitted(permission: string, address: string): boolean {
  return permission === 'clipboard-sanitized-write' && isAppAddress(address);
}

/** The link to give the system browser, or null: any other scheme could start a program. */
export function webLink(address: string): string | null {
  if (!URL.canParse(address)) return null;
  const { protocol, href } = new URL(address);
  return protocol === 'https:' || protocol === 'http:' ? href : null;
}

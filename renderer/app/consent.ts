import type { ConsentRequest } from '#shared/consent.ts';
import { Refusal } from '#shared/errors.ts';
import { desktop } from './client.ts';

function requireWebAddress({ url }: ConsentRequest): string {
  const address = URL.parse(url);
  if (address?.protocol === 'https:' || address?.protocol === 'http:') return address.href;
  throw new Refusal('invalid', 'The sign-in address is not http or https, so it was not opened.');
}

function setMark({ mark }: ConsentRequest): void {
  if (!mark) return;
  if (mark.hostname !== location.hostname) {
    const here = new URL(location.origin);
    here.hostname = mark.hostname;
    throw new Refusal('invalid', `This sign-in works only at ${here.origin}. Open the app there.`);
  }
  document.cookie = mark.cookie;
}

async function inPopup<Reply extends { consent: ConsentRequest | null }>(
  begin: () => Promise<Reply>,
): Promise<Reply> {
  const popup = window.open('', '_blank', 'popup,width=520,height=720');
  if (!popup) {
    throw new Refusal('forbidden', 'The browser blocked the sign-in window. Allow pop-ups here.');
  }
  // The other site must not be able to steer this page.
  popup.opener = null;
  popup.document.title = 'Brain Catalogue';
  popup.document.body.textContent = 'Opening the sign-in page…';
  try {
    const reply = await begin();
    if (reply.consent) {
      setMark(reply.consent);
      popup.location.replace(requireWebAddress(reply.consent));
    } else {
      popup.close();
    }
    return reply;
  } catch (error) {
    popup.close();
    throw error;
  }
}

/**
 * Sends the person to the address in the reply of `begin`, if it has one. Call it in the click
 * itself, before any `await`: a browser allows a popup only then.
 */
export async function openConsent<Reply extends { consent: ConsentRequest | null }>(
  begin: () => Promise<Reply>,
): Promise<Reply> {
  if (!desktop) return inPopup(begin);
  const reply = await begin();
  if (reply.consent && !(await desktop.openInBrowser(requireWebAddress(reply.consent)))) {
    throw new Refusal('unreachable', 'No browser could be opened. Set a default browser.');
  }
  return reply;
}

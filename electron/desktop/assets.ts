import { readPage } from '../http/pages.ts';
import { isAppAddress } from './trust.ts';

/** Answers the window's request for a file of the built renderer. */
export async function serveAsset(folder: string, address: string): Promise<Response> {
  const page = isAppAddress(address) ? await readPage(folder, new URL(address).pathname) : null;
  if (!page) return new Response(null, { status: 404 });
  return new Response(page.content, { headers: page.headers });
}

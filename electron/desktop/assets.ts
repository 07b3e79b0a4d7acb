import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import mime from 'mime';
import { CONTENT_SECURITY_POLICY } from '../http/policy.ts';
import { isAppAddress } from './trust.ts';

/** The names that a build produces. None starts with a dot, so no path can leave the folder. */
const ASSET_PATH = /^(\/[\w-][\w.-]*)+$/;

/** Answers the window's request for a file of the built renderer. */
export async function serveAsset(folder: string, address: string): Promise<Response> {
  const { pathname } = new URL(address);
  const path = pathname === '/' ? '/index.html' : pathname;
  const isAsset = isAppAddress(address) && ASSET_PATH.test(path);
  const content = isAsset ? await readFile(join(folder, path)).catch(() => null) : null;
  if (!content) return new Response(null, { status: 404 });

  return new Response(content, {
    headers: {
      'content-type': mime.getType(path) ?? 'application/octet-stream',
      'content-security-policy': CONTENT_SECURITY_POLICY,
      'x-content-type-options': 'nosniff',
    },
  });
}

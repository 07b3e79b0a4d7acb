import { readFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import mime from 'mime';
import { Refusal } from '#shared/errors.ts';
import { refuse } from './exchange.ts';
import { CONTENT_SECURITY_POLICY } from './policy.ts';

/** Right both from this source file and from its build in out/main. */
export const BUILT_RENDERER = join(import.meta.dirname, '../../out/renderer');

/** The names that a build produces. None starts with a dot, so no path can leave the folder. */
const BUILT_PATH = /^(\/[\w-][\w.-]*)+$/;

/** The file of the built renderer at a URL's path, or null if there is none. */
export async function readPage(
  folder: string,
  urlPath: string,
): Promise<{ content: Buffer<ArrayBuffer>; headers: Record<string, string> } | null> {
  const path = urlPath === '/' ? '/index.html' : urlPath;
  if (!BUILT_PATH.test(path)) return null;
  const content = await readFile(join(folder, path)).catch(() => null);
  const headers = {
    'content-type': mime.getType(path) ?? 'application/octet-stream',
    'content-security-policy': CONTENT_SECURITY_POLICY,
    'x-content-type-options': 'nosniff',
  };
  return content && { content, headers };
}

export async function servePage(
  response: ServerResponse,
  folder: string,
  path: string,
): Promise<void> {
  const page = await readPage(folder, path);
  if (!page) {
    const message = path === '/' ? 'The app is not built. Run "npm run setup".' : 'No such page.';
    return refuse(response, new Refusal('not_found', message));
  }
  response.writeHead(200, {
    ...page.headers,
    'content-length': page.content.length,
    // The names of assets carry a hash of their content.
    'cache-control': path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
    'cross-origin-resource-policy': 'same-origin',
    'referrer-policy': 'same-origin',
  });
  response.end(page.content);
}

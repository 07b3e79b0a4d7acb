import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { CONTENT_SECURITY_POLICY } from '../http/policy.ts';
import { serveAsset } from './assets.ts';
import { APP_ADDRESS } from './trust.ts';

const out = mkdtempSync(join(tmpdir(), 'braincat-assets-'));
const renderer = join(out, 'renderer');
mkdirSync(join(renderer, 'assets'), { recursive: true });
writeFileSync(join(renderer, 'index.html'), 'page');
writeFileSync(join(renderer, 'assets/index-B_x1.js'), 'script');
writeFileSync(join(out, 'outside.js'), 'outside');
afterAll(() => rmSync(out, { recursive: true }));

it.each([
  ['#/devices', 'page', 'text/html'],
  ['assets/index-B_x1.js', 'script', 'text/javascript'],
])('serves %s under the content security policy', async (path, body, type) => {
  const response = await serveAsset(renderer, APP_ADDRESS + path);
  expect(await response.text()).toBe(body);
  expect(response.headers.get('content-type')).toBe(type);
  expect(response.headers.get('content-security-policy')).toBe(CONTENT_SECURITY_POLICY);
});

it.each(['missing.js', 'assets', '../outside.js', '..%2foutside.js', '..\\outside.js', '%00'])(
  'finds nothing at %s',
  async (path) => expect((await serveAsset(renderer, APP_ADDRESS + path)).status).toBe(404),
);

it('serves no other origin', async () => {
  expect((await serveAsset(renderer, 'braincat://other/index.html')).status).toBe(404);
});

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { exchange } from '#fixtures/http.ts';
import { anInstallation } from '#fixtures/installation.ts';
import { PASSWORD } from '#fixtures/scenario.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { listenOnLoopback } from './loopback.ts';

async function aPort() {
  const app = await anInstallation();
  const folder = scratchFolder();
  const renderer = join(folder, 'renderer');
  mkdirSync(renderer);
  writeFileSync(join(renderer, 'index.html'), 'the page');
  writeFileSync(join(folder, 'outside.txt'), 'not for the page');
  const { dispatch } = app.service;
  const listener = await listenOnLoopback({ dispatch, port: 0, installation: 'test', renderer });
  onTestFinished(() => listener.close());

  const { hostname: host, port } = new URL(listener.url);
  const get = (path: string, headers = {}) =>
    exchange({ host, port, method: 'GET', path, headers });
  function post(method: string, headers = {}, input = {}) {
    const all = { 'content-type': 'application/json', ...headers };
    return exchange({ host, port, path: `/v1/${method}`, headers: all }, JSON.stringify(input));
  }
  return { app, url: listener.url, port, get, post };
}

test('answers its own Host and Origin, and no other', async () => {
  const { url, port, get, post } = await aPort();
  expect((await post('session.state', { origin: url })).status).toBe(200);
  expect((await get('/', { host: `localhost:${port}` })).status).toBe(200);
  expect((await get('/', { host: `other.example:${port}` })).status).toBe(403);
  for (const origin of ['https://other.example', 'http://127.0.0.1:1', 'null']) {
    expect((await post('session.state', { origin })).status, origin).toBe(403);
  }
});

test('refuses what a form on another site could send', async () => {
  const { get, post } = await aPort();
  expect((await post('session.state', { 'content-type': 'text/plain' })).status).toBe(400);
  expect((await get('/v1/session.state')).status).toBe(400);
});

test('a session lives in a cookie that scripts and other sites cannot use', async () => {
  const { post } = await aPort();
  const signIn = await post('session.signIn', {}, { username: 'owner', password: PASSWORD });
  const [cookie = '', ...flags] = signIn.headers['set-cookie']![0]!.split('; ');
  expect(flags).toEqual(expect.arrayContaining(['HttpOnly', 'SameSite=Strict', 'Path=/v1/']));
  expect(signIn.body).not.toContain(cookie.split('=')[1]);
  expect((await post('brain.list', { cookie })).status).toBe(200);

  const signOut = await post('session.signOut', { cookie });
  expect(signOut.headers['set-cookie']![0]).toContain('Max-Age=0');
  expect((await post('brain.list', { cookie })).status).toBe(401);
});

test("a device's token or the operator's is no session", async () => {
  const { app, post } = await aPort();
  for (const token of [(await app.addDevice()).token, app.service.operatorToken]) {
    const headers = { authorization: `Bearer ${token}`, cookie: `braincat-test=${token}` };
    expect((await post('brain.list', headers)).status).toBe(401);
    expect((await post('operation.open', headers, { kind: 'context' })).status).toBe(401);
  }
});

test('serves the page under its policy, and nothing outside its folder', async () => {
  const { get } = await aPort();
  const page = await get('/');
  expect(page.body).toBe('the page');
  expect(page.headers['content-security-policy']).toContain("frame-ancestors 'none'");
  for (const way of ['/../', '/%2e%2e/', '/..%2f', '/..\\', '/assets/../../']) {
    expect((await get(`${way}outside.txt`)).status, way).toBe(404);
  }
});

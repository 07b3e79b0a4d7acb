import { expect, onTestFinished, test } from 'vitest';
import { socketPath } from '#electron/folder/paths.ts';
import { exchange } from '#fixtures/http.ts';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { createClient } from '#shared/client.ts';
import { LIMITS } from '#shared/limits.ts';
import { sendOverSocket } from './socket-client.ts';
import { listenOnSocket } from './socket.ts';
import { NotListening } from './wire.ts';

const OPEN = '{"kind":"context"}';

async function aSocket() {
  const app = await anInstallation();
  const socket = socketPath(app.home);
  const listener = await listenOnSocket(app.service.dispatch, socket);
  onTestFinished(() => listener.close());
  const { token } = await app.addDevice();

  async function post(method: string, body: string, headers = {}) {
    const reply = await exchange(
      {
        socketPath: socket,
        path: `/v1/${method}`,
        headers: { authorization: `Bearer ${token}`, ...headers },
      },
      body,
    );
    return [reply.status, JSON.parse(reply.body).error?.code];
  }
  return { app, socket, token, post };
}

test('only a live token gets in', async () => {
  const { app, post } = await aSocket();
  expect(await post('operation.open', OPEN)).toEqual([200, undefined]);
  for (const authorization of ['', 'Bearer unknown']) {
    expect(await post('operation.open', OPEN, { authorization })).toEqual([401, 'unauthenticated']);
  }
  await app.owner('device.revoke', { device: 'laptop' });
  expect(await post('operation.open', OPEN)).toEqual([401, 'unauthenticated']);
});

test('each refusal has its status', async () => {
  const { post } = await aSocket();
  expect(await post('operation.open', '{')).toEqual([400, 'invalid']);
  expect(await post('operation.open', '{"kind":"other"}')).toEqual([400, 'invalid']);
  expect(await post('connection.list', '{}')).toEqual([403, 'forbidden']);
  expect(await post('constructor', '{}')).toEqual([404, 'not_found']);
});

test.each([
  ['stated', {}],
  ['not stated', { 'transfer-encoding': 'chunked' }],
])('a body may reach the limit and not pass it, when its length is %s', async (_, headers) => {
  const { post } = await aSocket();
  const body = OPEN.padEnd(LIMITS.requestBytes);
  expect(await post('operation.open', `${body} `, headers)).toEqual([413, 'too_large']);
  expect(await post('operation.open', body, headers)).toEqual([200, undefined]);
});

test('the operator can act as another account, and a device cannot', async () => {
  const { app, socket, token } = await aSocket();
  await app.addMember('rédacteur');
  const operator = createClient(sendOverSocket(socket, app.service.operatorToken, 'rédacteur'));
  expect((await operator('session.state', {})).account?.username).toBe('rédacteur');

  await app.connect('notes');
  await app.owner('profile.create', { name: 'daily', connections: ['notes'] });
  await app.grant('daily', 'rédacteur', 'use');
  const device = createClient(sendOverSocket(socket, token, 'rédacteur'));
  const { id } = await device('operation.open', { kind: 'context' });
  await refused('forbidden', device('tools.discover', { profile: 'daily', operation: id }));
});

test('the client tells when nothing was sent', async () => {
  const send = sendOverSocket(socketPath(scratchFolder()), null);
  await expect(send('session.state', {})).rejects.toBeInstanceOf(NotListening);
});

test('the client reads the refusal of a request that is too large', async () => {
  const { app, socket } = await aSocket();
  const operator = createClient(sendOverSocket(socket, app.service.operatorToken));
  const text = ' '.repeat(LIMITS.requestBytes);
  await refused('too_large', operator('definition.import', { text }));
});

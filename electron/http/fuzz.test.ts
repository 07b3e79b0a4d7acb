import { existsSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { filesHolding } from '#fixtures/connect.ts';
import { exchange } from '#fixtures/http.ts';
import { anInstallation } from '#fixtures/installation.ts';
import { LOG_FILE } from '#electron/log.ts';
import { createMcpEndpoint } from '#electron/mcp/endpoint.ts';
import { contract } from '#shared/contract/index.ts';
import { listenOnSocket } from './socket.ts';

const SECRET = 'the-stored-secret-4f9c';
const seed = 20_261;

/** As the operator, only what cannot dial out or touch a host's files gets random input. */
const OFFLINE =
  /^(account|activity|audit|brain|connection|definition|device|environment|grant|invitation|member|pairing|profile|rights|tools|vault)\./;

const METHODS = Object.entries(contract).map(([name, method]) => ({
  name,
  fields: method.input instanceof z.ZodObject ? Object.keys(method.input.shape) : [],
  isForOperator: method.effect !== 'task' && OFFLINE.test(name),
}));

const value = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.constantFrom('main', 'notes', 'all', 'owner', 'tool', 'notes__echo', true, 1, [
      'all',
    ]),
  },
  fc.constantFrom('', '\0', '\ud800', "'; --", '%', '__proto__', -1, 2 ** 53, 1e308, null),
  fc.string({ unit: 'binary' }),
  fc.jsonValue({ maxDepth: 3 }),
);

const request = fc.constantFrom(...METHODS).chain((method) => {
  const fields = Object.fromEntries(method.fields.map((field) => [field, value]));
  const plausible = fc.record(fields, { requiredKeys: [] }).map((input) => JSON.stringify(input));
  return fc.record({
    method: fc.constant(method),
    who: fc.constantFrom('nobody', 'stranger', 'device', 'operator', 'operator', 'operator'),
    body: fc.oneof({ weight: 8, arbitrary: plausible }, fc.json(), fc.string({ unit: 'binary' })),
  });
});

async function aSocket() {
  const app = await anInstallation();
  await app.connect('notes', { environment: { TOKEN: { secret: 'TOKEN' } } });
  await app.owner('connection.setSecrets', { connection: 'notes', values: { TOKEN: SECRET } });
  await app.usableProfile('all', ['notes']);
  const { token } = await app.addDevice();
  const socketPath = join(app.home, 'service.sock');
  const mcp = createMcpEndpoint(app.service);
  const listener = await listenOnSocket(app.service.dispatch, socketPath, mcp);
  const secrets = [SECRET, token, app.service.operatorToken];

  return {
    socketPath,
    tokens: { nobody: '', stranger: 'guess', device: token, operator: app.service.operatorToken },
    expectNoSecret: (text: string) =>
      expect(secrets.filter((secret) => text.includes(secret))).toEqual([]),
    async expectUnharmed() {
      const log = join(app.home, LOG_FILE);
      expect(existsSync(log) ? readFileSync(log, 'utf8') : '').toBe('');
      expect(secrets.flatMap((secret) => filesHolding(app.home, secret))).toEqual([]);
      expect((await exchange({ socketPath, path: '/v1/brain.list' })).status).toBe(401);
      expect((await app.owner('audit.verify', {})).intact).toBe(true);
    },
    async [Symbol.asyncDispose]() {
      await Promise.all([mcp.close(), listener.close()]);
    },
  };
}

/** Resolves to all that comes back, once the service has hung up. */
function sendRaw(path: string, bytes: Buffer): Promise<string> {
  return new Promise((resolve) => {
    let reply = '';
    connect({ path })
      .on('data', (chunk) => (reply += chunk.toString()))
      .on('error', () => {})
      .on('close', () => resolve(reply))
      .end(bytes);
  });
}

test('random input to every method gets an answer or a refusal, and no secret', async () => {
  await using socket = await aSocket();
  const statuses = new Set();
  const property = fc.asyncProperty(request, async ({ method, who, body }) => {
    const token = socket.tokens[who === 'operator' && !method.isForOperator ? 'device' : who];
    const headers = { authorization: `Bearer ${token}` };
    const reply = await exchange(
      { socketPath: socket.socketPath, path: `/v1/${method.name}`, headers },
      body,
    );
    statuses.add(reply.status);
    expect(reply.status, reply.body).not.toBe(500);
    expect(JSON.parse(reply.body)).toBeTypeOf('object');
    socket.expectNoSecret(reply.body);
  });
  await fc.assert(property, { seed, numRuns: 2000, endOnFailure: true });
  expect([...statuses]).toEqual(expect.arrayContaining([200, 400, 401, 403, 404]));
  await socket.expectUnharmed();
}, 180_000);

test('mangled and cut-off requests end, and leave the service well', async () => {
  await using socket = await aSocket();
  const post = (path: string, body: string) =>
    `POST ${path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${socket.tokens.device}\r\n` +
    'Accept: application/json, text/event-stream\r\nContent-Type: application/json\r\n' +
    `Content-Length: ${body.length}\r\n\r\n${body}`;
  const params = {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'x', version: '1' },
  };
  const whole = fc.constantFrom(
    post('/v1/tools.list', '{"profiles":["all"]}'),
    post(
      '/mcp?profile=all',
      JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params }),
    ),
    post('/mcp?profile=all', '[{"jsonrpc":"2.0","id":1,"method":"tools/list"}]'),
  );
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(255)), { maxLength: 4 });
  const property = fc.asyncProperty(
    whole,
    edits,
    fc.noBias(fc.nat(1200)),
    async (text, changes, length) => {
      const bytes = Buffer.from(text);
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      const reply = await sendRaw(socket.socketPath, bytes.subarray(0, length));
      expect(reply).not.toMatch(/^HTTP\/1.1 500/);
      socket.expectNoSecret(reply);
    },
  );
  await fc.assert(property, { seed, numRuns: 1000, endOnFailure: true });
  await socket.expectUnharmed();
}, 180_000);

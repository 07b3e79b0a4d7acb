import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { anInstalledCli } from '#fixtures/cli.ts';
import { PASSPHRASE } from '#fixtures/installation.ts';
import { SECRET_CLIENT } from '#fixtures/provider.ts';
import { ProtectedServer } from '#fixtures/servers/protected.ts';

const env = { BRAINCAT_PASSPHRASE: PASSPHRASE, BRAINCAT_CALLBACK_PORT: '0' };

test('the CLI signs in with no service running', async () => {
  const server = await ProtectedServer.start({ registration: false });
  onTestFinished(() => server.stop());
  const cli = await anInstalledCli((app) => app.connect('notes', server.manifest));
  const ownClient = ['oauth', 'client', 'notes', '--id', SECRET_CLIENT.id, '--secret-stdin'];
  await cli.json(ownClient, { env, input: `${SECRET_CLIENT.secret}\n` });

  const { child, ended } = cli.start(['--json', 'oauth', 'sign-in', 'notes'], { env });
  createInterface(child.stderr).on('line', (url) => {
    if (url.startsWith('http')) void server.provider.logIn({ url, mark: null }, 'owner');
  });
  expect(JSON.parse((await ended).stdout)).toMatchObject({ state: 'signed_in', health: 'ok' });
  const signedOut = await cli.json(['oauth', 'sign-out', 'notes'], { env });
  expect(signedOut.state).toBe('signed_out');
});

test('Ctrl+C during a refresh keeps the rotated token', async () => {
  const server = await ProtectedServer.start();
  onTestFinished(() => server.stop());
  const cli = await anInstalledCli(async (app) => {
    await app.connect('notes', server.manifest);
    const { consent } = await app.owner('oauth.begin', { connection: 'notes' });
    await server.provider.logIn(consent, 'owner');
  });
  await server.expireTokens();
  const { child, ended } = cli.start(['connection', 'test', 'notes'], { env });
  server.provider.oidc.use(async (context, next) => {
    await next();
    if (context.path !== '/token' || child.killed) return;
    child.kill('SIGINT');
    // A process that did not wait would be gone before the answer is sent.
    await Promise.race([ended, sleep(500)]);
  });
  expect((await ended).status).not.toBe(0);
  expect(await cli.json(['connection', 'test', 'notes'], { env })).toMatchObject({ health: 'ok' });
});

import { expect, onTestFinished, test } from 'vitest';
import { filesHolding } from '#fixtures/connect.ts';
import { anInstallation, LOCKED_VAULT, refused } from '#fixtures/installation.ts';
import { clientSideOf } from '#fixtures/oauth.ts';
import { type ProviderOptions, SECRET_CLIENT, TestProvider } from '#fixtures/provider.ts';
import { ProtectedServer } from '#fixtures/servers/protected.ts';

const WHERE = { brain: 'main', connection: 'notes' };
const ECHO = { name: 'echo', inputSchema: { type: 'object' } };
const HOUR_MS = 3_600_000;

async function aConnection(options?: ProviderOptions) {
  const server = await ProtectedServer.start(options);
  onTestFinished(() => server.stop());
  const { provider } = server;
  const app = await anInstallation();
  const { id } = await app.connect('notes', server.manifest);
  const begin = async (who = app.owner) => (await who('oauth.begin', WHERE)).consent;
  return {
    app,
    id,
    server,
    provider,
    begin,
    signIn: async () => provider.logIn(await begin(), 'owner'),
    status: () => app.owner('oauth.status', WHERE),
    probe: () => app.owner('connection.test', WHERE),
    tokenRequests: () => provider.requests.filter((path) => path === '/token').length,
  };
}

test('consent is asked with PKCE, the resource and the challenge’s scope, then probed', async () => {
  const { app, server, provider, begin, status, probe } = await aConnection();
  expect((await probe()).health).toBe('auth_required');
  const consent = await begin();
  expect(Object.fromEntries(new URL(consent.url).searchParams)).toMatchObject({
    code_challenge_method: 'S256',
    resource: server.url,
    scope: 'read offline_access',
  });

  await provider.logIn(consent, 'owner');
  expect(await status()).toMatchObject({ state: 'signed_in', attempt: { state: 'done' } });
  expect((await app.owner('connection.get', WHERE)).health.state).toBe('ok');

  await app.owner('oauth.signOut', WHERE);
  expect((await status()).state).toBe('signed_out');
  expect((await app.owner('connection.get', WHERE)).health.state).toBe('auth_required');
});

test.each(['by the clock', 'at the server'])(
  'a token that expires %s under 20 requests is refreshed once',
  async (how) => {
    const { app, id, server, signIn, tokenRequests } = await aConnection();
    await signIn();
    const { upstream, endpoint, stamp } = clientSideOf(app);
    const session = await upstream.open(await endpoint(id));
    const before = stamp(id);
    const messages = Array.from({ length: 20 }, (_, index) => `call ${index}`);

    // The second round works only if the rotated refresh token was kept.
    for (const refreshes of [1, 2]) {
      if (how === 'by the clock') app.advance(HOUR_MS);
      else await server.expireTokens();
      const results = await Promise.all(
        messages.map((message) => session.callTool(ECHO, { message }, { timeoutMs: 30_000 })),
      );
      expect(results).toMatchObject(messages.map((text) => ({ content: [{ text }] })));
      expect(tokenRequests()).toBe(1 + refreshes);
    }
    expect(stamp(id)).toBe(before);
  },
);

test('a provider that is down loses nothing, and one that refuses asks for a sign-in', async () => {
  const { app, provider, signIn, status, probe, tokenRequests } = await aConnection();
  await signIn();
  app.advance(HOUR_MS);
  await provider.stop();
  expect((await probe()).health).toBe('unreachable');
  expect((await status()).state).toBe('signed_in');
  await provider.start();
  expect((await probe()).health).toBe('ok');

  await (await provider.oidc.RefreshToken.find(provider.refreshTokens.at(-1)!))!.destroy();
  app.advance(HOUR_MS);
  const lapsed = { health: 'auth_error', cause: expect.stringContaining('Sign in again') };
  expect(await probe()).toMatchObject(lapsed);
  const asked = tokenRequests();
  expect(await probe()).toMatchObject(lapsed);
  expect(tokenRequests()).toBe(asked);
  expect((await status()).state).toBe('lapsed');

  await signIn();
  expect((await probe()).health).toBe('ok');
});

test('a provider may write null for what it leaves out', async () => {
  const { app, provider, signIn, probe } = await aConnection();
  provider.oidc.use(async (context, next) => {
    await next();
    if (!context.response.is('json')) return;
    context.body = { id_token: null, logo_uri: null, service_documentation: null, ...context.body };
  });
  await signIn();
  app.advance(HOUR_MS);
  expect((await probe()).health).toBe('ok');
});

test.each([
  [200, { ok: false, error: 'internal_error' }, 'signed_in'],
  [401, 'Unauthorized', 'lapsed'],
])('a refresh that gets %i %j leaves it %s', async (code, body, state) => {
  const { app, provider, signIn, status, probe } = await aConnection();
  await signIn();
  provider.oidc.use((context, next) =>
    context.path === '/token'
      ? Promise.resolve(Object.assign(context, { body, status: code }))
      : next(),
  );
  app.advance(HOUR_MS);
  await probe();
  expect((await status()).state).toBe(state);
});

test('each sign-in registers a client, since the last may be forgotten', async () => {
  const { provider, signIn } = await aConnection();
  await signIn();
  await signIn();
  expect(provider.requests.filter((path) => path === '/reg')).toHaveLength(2);
});

test('a refused bearer token that hides a sign-in is named', async () => {
  const { app, signIn, probe } = await aConnection();
  await app.owner('connection.setSecrets', { ...WHERE, values: { bearer: 'an-old-token' } });
  await signIn();
  expect((await probe()).cause).toContain('in place of the sign-in');
});

test('a server that wants a wider scope gets it at the next sign-in', async () => {
  const { server, signIn, status, probe } = await aConnection();
  await signIn();
  server.scope = 'write';
  expect((await probe()).cause).toContain('more access');
  expect(await status()).toMatchObject({ state: 'needs_scope', wantedScopes: ['write'] });
  await signIn();
  const scopes = expect.arrayContaining(['read', 'write']);
  expect(await status()).toMatchObject({ state: 'signed_in', scopes });
});

test('an own client works, goes to no other issuer, and no secret shows anywhere', async () => {
  const { app, server, provider, begin, signIn, status, probe } = await aConnection({
    registration: false,
  });
  expect((await refused('invalid', begin())).message).toContain('own client');
  const client = { id: ` ${SECRET_CLIENT.id}\n`, secret: SECRET_CLIENT.secret };
  const saved = await app.owner('oauth.setClient', { ...WHERE, client });
  const page = await (await signIn()).text();
  app.advance(HOUR_MS);
  const report = await probe();
  expect(report.health).toBe('ok');

  const replies = [saved, page, report, await status(), await begin()];
  const audit = app.database().prepare('SELECT * FROM audit').all();
  expect(JSON.stringify(audit)).toContain('oauth.signIn');
  const everything = JSON.stringify([replies, audit]);
  const secrets = [...server.tokens, ...provider.refreshTokens, SECRET_CLIENT.secret];
  expect(secrets).toHaveLength(5);
  expect(secrets.filter((secret) => everything.includes(secret))).toEqual([]);
  expect(secrets.flatMap((secret) => filesHolding(app.home, secret))).toEqual([]);

  const other = await TestProvider.start();
  onTestFinished(() => other.stop());
  server.metadata = { authorization_servers: [other.issuer] };
  await refused('conflict', begin());
});

test('a denial, another issuer’s answer, a lost right or a new target stores nothing', async () => {
  const { app, server, provider, begin, status, tokenRequests } = await aConnection();
  const failed = (words: string) => ({
    state: 'signed_out',
    attempt: { state: 'failed', problem: expect.stringContaining(words) },
  });
  await provider.logIn(await begin(), null);
  expect(await status()).toMatchObject(failed('denied'));

  for (const iss of ['&iss=http://127.0.0.1/other', '']) {
    const { searchParams } = new URL((await begin()).url);
    await fetch(
      `${searchParams.get('redirect_uri')}?code=x&state=${searchParams.get('state')}${iss}`,
    );
    expect(await status()).toMatchObject(failed('did not come from the provider'));
  }
  expect(tokenRequests()).toBe(0);

  const byAdmin = await begin(await app.addMember('admin', 'admin'));
  await app.owner('member.set', { brain: 'main', user: 'admin', role: 'reader' });
  await provider.logIn(byAdmin, 'admin');
  expect(await status()).toMatchObject(failed('admin'));

  const beforeMove = await begin();
  const { revision } = await app.owner('connection.get', WHERE);
  await app.owner('connection.update', { ...WHERE, revision, target: `${server.url}/other` });
  await provider.logIn(beforeMove, 'owner');
  expect(await status()).toMatchObject(failed('changed in the meantime'));
});

test('a server cannot ask for a token that is meant for another', async () => {
  const { server, provider, begin } = await aConnection();
  server.metadata = { resource: `${provider.issuer}/mcp` };
  expect((await refused('unreachable', begin())).message).toContain('not its own address');
});

test('a connection that must stay public reaches no private address', async () => {
  const { app, provider, begin } = await aConnection();
  app.database().exec('UPDATE connections SET public_only = 1');
  expect((await refused('unreachable', begin())).message).toContain('installation owner');
  expect(provider.requests).toEqual([]);
});

test('with a locked vault, the state shows and signing out works', async () => {
  const { app, signIn } = await aConnection();
  await signIn();
  const locked = await app.restart({ vault: LOCKED_VAULT });
  expect((await locked.owner('oauth.status', WHERE)).state).toBe('signed_in');
  await refused('locked', locked.owner('oauth.begin', WHERE));
  expect(await locked.owner('oauth.signOut', WHERE)).toMatchObject({ state: 'signed_out' });
});

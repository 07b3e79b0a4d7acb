import { expect, test } from 'vitest';
import { refused } from '#fixtures/installation.ts';
import { SECRET_CLIENT } from '#fixtures/provider.ts';
import { aProvider, SUBJECT, TOOLS, withSingleSignOn } from '#fixtures/single-sign-on.ts';
import type { Client } from '#shared/client.ts';

const SIGN_IN = { purpose: 'signIn' } as const;
const whoIs = async (client: Client) => (await client('session.state', {})).account?.username;

test.each(['window', 'browser'] as const)('a linked subject signs in, in a %s', async (via) => {
  const { app, provider } = await withSingleSignOn();
  const client = app.visitor(via);
  const { ticket, consent } = await client('oidc.begin', SIGN_IN);
  expect(consent.url).toMatch(/nonce=.*code_challenge_method=S256/);
  expect(consent.url).not.toContain(ticket);
  expect(await client('oidc.finish', { ticket })).toEqual({ account: null });

  expect((await provider.logIn(consent, SUBJECT)).status).toBe(200);
  const { state } = Object.fromEntries(new URL(consent.url).searchParams);
  await refused('not_found', app.visitor(via)('oidc.finish', { ticket: state! }));
  await client('oidc.finish', { ticket });
  expect(await whoIs(client)).toBe('reader');
  await refused('not_found', app.visitor(via)('oidc.finish', { ticket }));
});

test('an address that is passed on gives its sender nothing', async () => {
  const { app, provider } = await withSingleSignOn();
  const sender = app.visitor('browser');
  const { ticket, consent } = await sender('oidc.begin', SIGN_IN);
  await provider.logIn({ url: consent.url, mark: null }, SUBJECT);
  await refused('forbidden', sender('oidc.finish', { ticket }));
  expect(await whoIs(sender)).toBeUndefined();
  expect(provider.requests).not.toContain('/token');
});

test('an unknown subject is refused and told it, whatever its e-mail', async () => {
  const { provider, signIn } = await withSingleSignOn();
  provider.setClaims('stranger', { email: 'reader' });
  expect((await refused('forbidden', signIn('stranger'))).details.names).toEqual(['stranger']);
});

test('a disabled account, a declined sign-in and a bad signature are refused', async () => {
  const { app, provider, signIn } = await withSingleSignOn();
  expect((await refused('forbidden', signIn(null))).message).toContain('declined');
  provider.publishesWrongKey = true;
  expect((await refused('invalid', signIn())).message).toContain('could not be verified');
  provider.publishesWrongKey = false;
  await app.owner('account.disable', { user: 'reader' });
  expect((await refused('unauthenticated', signIn())).message).toContain('disabled');
});

test('a provider that is down is reported before a browser opens', async () => {
  const { app, provider } = await withSingleSignOn();
  await provider.stop();
  const { message } = await refused('unreachable', app.visitor()('oidc.begin', SIGN_IN));
  expect(message).toContain('provider does not answer');
});

test('a person links their own account by signing in, and only to a free identity', async () => {
  const { app, reader, signIn } = await withSingleSignOn();
  await refused('unauthenticated', signIn('subject-of-owner', app.visitor(), 'link'));
  const owner = await app.signIn('owner');
  await refused('conflict', signIn(SUBJECT, owner, 'link'));
  await signIn('subject-of-owner', owner, 'link');
  await refused('conflict', signIn('another', owner, 'link'));
  expect(await whoIs(await signIn('subject-of-owner'))).toBe('owner');

  await refused('forbidden', reader('oidc.link', { user: 'reader', subject: 'chosen' }));
  await refused('forbidden', reader('oidc.identity', { user: 'owner' }));
  await refused('forbidden', reader('oidc.unlink', { user: 'owner' }));
  await refused('forbidden', reader('oidc.settings', {}));
  await refused('forbidden', reader('oidc.configure', { name: 'mine' }));
  await refused('forbidden', reader('oidc.remove', { confirm: true }));
});

test('unlinking ends the sessions and the groups, but nobody locks themselves out', async () => {
  const { app, reader, signIn } = await withSingleSignOn();
  const session = await signIn();
  await refused('conflict', session('oidc.unlink', {}));
  await app.owner('oidc.unlink', { user: 'reader' });
  expect(await whoIs(session)).toBeUndefined();
  await refused('not_found', reader('tools.inspect', TOOLS));
  await refused('forbidden', signIn());
});

test('a client secret is used, never shown, and not carried to another issuer', async () => {
  const { app, signIn } = await withSingleSignOn();
  await app.owner('oidc.configure', { clientId: SECRET_CLIENT.id, clientSecret: 'wrong' });
  expect((await refused('forbidden', signIn())).message).toContain('client id or secret');
  const settings = await app.owner('oidc.configure', { clientSecret: SECRET_CLIENT.secret });
  expect(JSON.stringify(settings)).not.toContain(SECRET_CLIENT.secret);
  expect(await whoIs(await signIn())).toBe('reader');

  const { issuer } = await aProvider();
  const { provider } = await app.owner('oidc.configure', { issuer, confirm: true });
  expect(provider?.hasSecret).toBe(false);
});

test('nothing of an old issuer carries over, not even a sign-in under way', async () => {
  const { app, provider, reader, signIn } = await withSingleSignOn();
  await signIn();
  const late = app.visitor();
  const { ticket, consent } = await late('oidc.begin', SIGN_IN);
  await provider.logIn(consent, SUBJECT);

  const { issuer } = await aProvider();
  await refused('conflict', app.owner('oidc.configure', { issuer }));
  const settings = await app.owner('oidc.configure', { issuer, confirm: true });
  expect(settings).toMatchObject({ linkCount: 0, groupGrantCount: 0 });
  await refused('not_found', reader('tools.inspect', TOOLS));
  await app.owner('oidc.link', { user: 'reader', subject: SUBJECT });
  await refused('conflict', late('oidc.finish', { ticket }));

  await app.owner('oidc.remove', { confirm: true });
  expect(await late('oidc.offer', {})).toEqual({ name: null });
  expect(app.database().prepare('SELECT * FROM secrets').all()).toEqual([]);
});

test('an issuer is taken as people paste it, and a bad one changes nothing', async () => {
  const { app, provider } = await withSingleSignOn();
  const { issuer } = provider;
  for (const pasted of [` ${issuer}/ `, `${issuer}/.well-known/openid-configuration`]) {
    const settings = await app.owner('oidc.configure', { issuer: pasted });
    expect(settings).toMatchObject({ provider: { issuer, revision: 1 }, linkCount: 1 });
  }
  const why = async (bad: string) =>
    (await refused('invalid', app.owner('oidc.configure', { issuer: bad }))).message;
  expect(await why('http://id.invalid')).toContain('must use https');
  expect(await why(`${issuer}/elsewhere`)).toContain('no OpenID configuration');
  expect(await why(issuer.replace('127.0.0.1', 'localhost'))).toContain('calls itself');
});

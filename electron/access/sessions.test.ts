import { expect, test } from 'vitest';
import { anEmptyInstallation, anInstallation, refused } from '#fixtures/installation.ts';
import { PASSWORD } from '#fixtures/scenario.ts';

const FIRST_RUN = { owner: 'owner', password: PASSWORD, brain: 'main' };
const RIGHT = { username: 'owner', password: PASSWORD };
const DAY_MS = 24 * 60 * 60_000;

test('the first run makes the owner and a Brain, and signs the window in', async () => {
  const app = anEmptyInstallation();
  const window = app.visitor();
  expect(await window('session.state', {})).toMatchObject({ firstRun: true, account: null });
  expect((await refused('unauthenticated', app.owner('brain.list', {}))).message).toContain('init');
  await refused('invalid', window('setup.run', { ...FIRST_RUN, password: 'short' }));

  await window('setup.run', FIRST_RUN);
  expect((await window('brain.list', {})).brains).toMatchObject([{ name: 'main', role: 'owner' }]);
  await refused('conflict', app.visitor()('setup.run', { ...FIRST_RUN, owner: 'second' }));
});

test('a browser needs the one-time link, and of two first runs one wins', async () => {
  const app = anEmptyInstallation();
  const run = (setupToken?: string) =>
    app.visitor('browser')('setup.run', { ...FIRST_RUN, setupToken });
  await refused('forbidden', run());
  await refused('forbidden', run('wrong'));

  const token = app.service.setupToken() ?? '';
  const outcomes = await Promise.allSettled([run(token), run(token)]);
  expect(outcomes.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
  expect(app.service.setupToken()).toBeNull();
});

test('a wrong password and an unknown name get the same answer', async () => {
  const window = (await anInstallation()).visitor();
  const attempt = (username: string) =>
    refused('unauthenticated', window('session.signIn', { username, password: 'wrong' }));
  expect((await attempt('owner')).message).toBe((await attempt('nobody')).message);
  await window('session.signIn', { ...RIGHT, username: ' OWNER ' });
  await window('session.signOut', {});
  await refused('unauthenticated', window('brain.list', {}));
});

test('guessing in a browser is throttled, in a burst too, and leaves the window alone', async () => {
  let now = Date.now();
  const app = await anInstallation({ clock: () => now });
  const browser = app.visitor('browser');
  const guesses = ['owner', 'Owner', 'OWNER', ' owner', 'owner '].map((username) =>
    refused('unauthenticated', browser('session.signIn', { username, password: 'wrong' })),
  );
  const { message } = await refused('throttled', browser('session.signIn', RIGHT));
  await Promise.all(guesses);
  expect(message).toContain('15 seconds');

  await app.signIn('owner', 'window');
  await refused('throttled', browser('session.signIn', RIGHT));
  now += 15_000;
  expect((await browser('session.signIn', RIGHT)).account.username).toBe('owner');
});

test('a session lapses, and a disabled account loses every way in', async () => {
  const app = await anInstallation();
  const reader = await app.addMember('reader', 'reader', PASSWORD);
  const [browser, window] = [await app.signIn('reader', 'browser'), await app.signIn('reader')];
  const { call } = await app.addDevice('reader');
  app.advance(7 * DAY_MS);
  await refused('unauthenticated', browser('brain.list', {}));
  expect((await window('brain.list', {})).brains).toHaveLength(1);

  await app.owner('account.disable', { user: 'reader' });
  await refused('unauthenticated', window('brain.list', {}));
  await refused('unauthenticated', reader('brain.list', {}));
  await refused('unauthenticated', call('operation.open', { kind: 'tool' }));
  await refused('unauthenticated', app.signIn('reader'));
});

import { expect, test } from 'vitest';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { PASSWORD } from '#fixtures/scenario.ts';
import { invitationLink } from '#shared/contract/accounts.ts';

const NEW_PASSWORD = 'another long password';
const READER = { user: 'reader' };

async function withReader() {
  const app = await anInstallation();
  await app.addMember('reader', 'reader', PASSWORD);
  const invite = async () => (await app.owner('account.invite', { username: 'reader' })).code;
  const signInWith = (password: string, username = 'reader') =>
    app.visitor()('session.signIn', { username, password });
  return { app, invite, signInWith };
}

test('only the installation owner administers accounts', async () => {
  const app = await anInstallation();
  const admin = await app.addMember('admin', 'admin');
  const user = 'admin';
  await refused('forbidden', admin('account.list', {}));
  await refused('forbidden', admin('account.invite', { username: user }));
  await refused('forbidden', admin('invitation.revoke', { user }));
  await refused('forbidden', admin('account.disable', { user }));
  await refused('forbidden', admin('account.enable', { user }));
  await refused('forbidden', admin('account.resetPassword', { user, password: PASSWORD }));
  expect((await app.owner('account.list', {})).accounts).toMatchObject([
    { username: 'admin', hasPassword: false, invitedUntil: null },
    { username: 'owner', hasPassword: true, isOwner: true },
  ]);
});

test('the owner can be neither disabled nor invited', async () => {
  const { owner } = await anInstallation();
  await refused('conflict', owner('account.disable', { user: 'owner' }));
  await refused('conflict', owner('account.invite', { username: 'OWNER' }));
});

test('an invitation enrols, is found in a pasted link, and works once even in a race', async () => {
  const app = await anInstallation();
  const { code } = await app.owner('account.invite', { username: 'reader' });
  const pasted = ` <${invitationLink('https://example.com', code)}>\n`;
  expect((await app.visitor()('invitation.preview', { code: pasted })).username).toBe('reader');
  await refused('invalid', app.visitor()('invitation.preview', { code: code.slice(0, -1) }));

  const accept = () => app.visitor()('invitation.accept', { code: pasted, password: PASSWORD });
  const outcomes = await Promise.allSettled([accept(), accept()]);
  expect(outcomes.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
  await app.signIn('reader');
  expect(app.database().serialize().includes(code)).toBe(false);
});

test('as a reset, an invitation changes nothing until it is accepted', async () => {
  const { app, invite, signInWith } = await withReader();
  const code = await invite();
  const earlier = await app.signIn('reader');
  const window = app.visitor();
  await window('invitation.accept', { code, password: NEW_PASSWORD });

  expect((await window('session.state', {})).account?.username).toBe('reader');
  await refused('unauthenticated', earlier('brain.list', {}));
  await refused('unauthenticated', signInWith(PASSWORD));
  await signInWith(NEW_PASSWORD);
});

test('an invitation ends when it is replaced, withdrawn or three days old', async () => {
  const { app, invite } = await withReader();
  const preview = (code: string) => app.visitor()('invitation.preview', { code });
  const [replaced, withdrawn] = [await invite(), await invite()];
  await refused('not_found', preview(replaced));
  await app.owner('invitation.revoke', READER);
  await refused('not_found', preview(withdrawn));

  const code = await invite();
  app.advance(71 * 3_600_000);
  await preview(code);
  app.advance(3_600_000);
  await refused('not_found', app.visitor()('invitation.accept', { code, password: PASSWORD }));
});

test('enabling brings back no session, device or invitation', async () => {
  const { app, invite } = await withReader();
  const [window, device, code] = [
    await app.signIn('reader'),
    await app.addDevice('reader'),
    await invite(),
  ];
  const disabled = await app.owner('account.disable', READER);
  expect(disabled).toMatchObject({ disabled: true, sessionCount: 0, deviceCount: 0 });
  await refused('conflict', invite());

  await app.owner('account.enable', READER);
  await refused('unauthenticated', window('brain.list', {}));
  await refused('unauthenticated', device.call('operation.open', { kind: 'tool' }));
  await refused('not_found', app.visitor()('invitation.preview', { code }));
  const again = await app.signIn('reader');
  expect((await again('brain.list', {})).brains).toHaveLength(1);
});

test('changing a password keeps this session, and ends the others and an invitation', async () => {
  const { app, invite, signInWith } = await withReader();
  const [here, there, code] = [
    await app.signIn('reader'),
    await app.signIn('reader'),
    await invite(),
  ];
  await here('account.changePassword', { current: PASSWORD, password: NEW_PASSWORD });
  await here('brain.list', {});
  await refused('unauthenticated', there('brain.list', {}));
  await refused('not_found', app.visitor()('invitation.preview', { code }));
  await signInWith(NEW_PASSWORD);
});

test('guesses at the current password are throttled, until the operator resets it', async () => {
  const { app, signInWith } = await withReader();
  const window = await app.signIn('owner');
  const change = (current: string) =>
    window('account.changePassword', { current, password: NEW_PASSWORD });
  const guesses = Array.from({ length: 5 }, () => refused('invalid', change('a guess')));
  await Promise.all([...guesses, refused('throttled', change(PASSWORD))]);

  const reset = { user: 'owner', password: NEW_PASSWORD };
  await refused('forbidden', window('account.resetPassword', reset));
  await app.owner('account.resetPassword', reset);
  await refused('unauthenticated', window('brain.list', {}));
  await signInWith(NEW_PASSWORD, 'owner');
});

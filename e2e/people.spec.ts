import type { Page } from '@playwright/test';
import { PASSWORD } from '#fixtures/scenario.ts';
import { expectAccessible, goTo, poll, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const confirm = (page: Page, name: string) =>
  page.getByRole('dialog').getByRole('button', { name, exact: true }).click();

async function choose(page: Page, menu: string, item: string) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item }).click();
}

async function choosePassword(page: Page, label: string, password: string) {
  await page.getByLabel(label, { exact: true }).fill(password);
  await page.getByLabel('Repeat password').fill(password);
}

test('an invited person pastes the invitation, chooses a password and changes it', async ({
  page,
}) => {
  await goTo(page, 'Accounts');
  await button(page, 'Add account').click();
  await page.getByLabel('Username').fill('reader');
  await page.getByLabel('Make them a reader of main').check();
  await screenshots(page, 'account-add');
  await confirm(page, 'Add');
  const invitation = await page.getByRole('dialog').locator('pre').innerText();
  await screenshots(page, 'account-invitation');
  await confirm(page, 'Done');
  await expect(button(page, 'Withdraw invitation')).toBeVisible();
  await screenshots(page, 'accounts');
  await expectAccessible(page);

  await choose(page, 'Account: owner', 'Sign out');
  await page.getByRole('link', { name: 'Use an invitation' }).click();
  await expect(page.getByText('braincat account reset')).toBeVisible();
  await page.getByLabel('Invitation').fill(invitation.slice(0, -1));
  await expect(page.getByRole('alert')).toContainText('not a whole invitation');
  await page.getByLabel('Invitation').fill(invitation);
  await expect(page.getByLabel('Username')).toHaveValue('reader');
  await expect(page.getByLabel('Password', { exact: true })).toBeFocused();
  await choosePassword(page, 'Password', PASSWORD);
  await screenshots(page, 'account-accept');
  await button(page, 'Set password and sign in').click();

  await choose(page, 'Account: reader', 'Your account');
  await expect(page.getByRole('region', { name: 'Your Brains' })).toContainText('mainReader');
  await button(page, 'Change password').click();
  await page.getByLabel('Current password').fill(PASSWORD);
  await choosePassword(page, 'New password', 'another long password');
  await confirm(page, 'Change password');
  await expect(page.getByText('Your password is changed.')).toBeVisible();
});

test('a link works while someone else is signed in, and the account can be switched back', async ({
  page,
  scenario,
}) => {
  await scenario.addMember('reader');
  const { code } = await scenario.owner('account.invite', { username: 'reader' });
  await page.evaluate((hash) => (location.hash = hash), `invitation=${code}`);
  await choosePassword(page, 'Password', PASSWORD);
  await confirm(page, 'Set password and sign in');
  await expect(button(page, 'Account: reader')).toBeVisible();
  expect(page.url()).not.toContain(code);
  await goTo(page, 'Members');
  await expect(page.getByRole('list', { name: 'Members' })).toContainText('owner');
  await expect(button(page, 'Add member')).toBeHidden();

  await choose(page, 'Account: reader', 'Switch account');
  await page.getByLabel('Username').fill('owner');
  await page.getByLabel('Password', { exact: true }).fill('not the password');
  await confirm(page, 'Sign in');
  await expect(page.getByRole('alert')).toContainText('password is wrong');
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await confirm(page, 'Sign in');
  await expect(button(page, 'Add member')).toBeVisible();
  await page.reload();
  await expect(button(page, 'Account: owner')).toBeVisible();
});

test('adding, demoting, removing and disabling reach the other person’s open screen', async ({
  page,
  pageOf,
  scenario,
}) => {
  await scenario.owner('account.add', { username: 'admin', password: PASSWORD });
  for (const username of ['deputy', 'outsider']) await scenario.owner('account.add', { username });
  const other = await pageOf('admin');
  await goTo(page, 'Members');
  await button(page, 'Add member').click();
  await page.getByRole('checkbox', { name: 'admin' }).check();
  await page.getByRole('checkbox', { name: 'deputy' }).check();
  await expectAccessible(page);
  await page.getByRole('radio', { name: 'Admin' }).check();
  await confirm(page, 'Add');
  await expect(page.getByLabel('Role of admin')).toHaveValue('admin');
  await expect(page.getByLabel('Role of deputy')).toHaveValue('admin');
  await expect(page.getByLabel('Role of outsider')).toBeHidden();
  await screenshots(page, 'members');
  await expectAccessible(page);

  await scenario.owner('member.set', { user: 'outsider', role: 'reader' });
  await goTo(other, 'Members');
  await button(other, 'Add member').click();
  await expect(other.getByText('Ask owner to add an account first.')).toBeVisible();
  await page.getByLabel('Role of admin').selectOption('Reader');
  await poll(other);
  await expect(other.getByRole('dialog')).toBeHidden();

  await button(page, 'Remove admin').click();
  await confirm(page, 'Remove');
  await poll(other);
  await expect(other.getByText('You are not in a Brain yet')).toBeVisible();

  await goTo(page, 'Accounts');
  await button(page, 'Disable').click();
  await confirm(page, 'Disable');
  await expect(button(page, 'Enable')).toBeVisible();
  await poll(other);
  await expect(other.getByRole('heading', { level: 1 })).toHaveText('Sign in to Brain Catalogue');
});

test('a Brain is created, renamed, given environments, archived, handed over and left', async ({
  page,
  scenario,
}) => {
  await choose(page, 'Brain: main', 'New Brain');
  await page.getByRole('dialog').getByLabel('Name').fill('lab');
  await confirm(page, 'Create');
  await choose(page, 'Brain: lab', 'Brain settings');
  await button(page, 'Rename Brain').click();
  await page.getByRole('dialog').getByLabel('Name').fill('research');
  await confirm(page, 'Save');
  await button(page, 'Add environment').click();
  await page.getByRole('dialog').getByLabel('Name').fill('staging');
  await confirm(page, 'Add');
  await expect(button(page, 'Remove staging')).toBeVisible();
  await screenshots(page, 'brain-settings');
  await expectAccessible(page);

  const brain = 'research';
  await scenario.connect('notes', {}, { brain, environment: 'staging' });
  await scenario.owner('account.add', { username: 'heir' });
  await scenario.owner('member.set', { brain, user: 'heir', role: 'reader' });
  await button(page, 'Remove staging').click();
  await confirm(page, 'Remove');
  await expect(page.getByRole('alert')).toContainText('the connection "notes"');
  await confirm(page, 'Cancel');

  await button(page, 'Archive').click();
  await confirm(page, 'Archive');
  await expect(button(page, 'Add environment')).toBeHidden();
  await button(page, 'Restore').click();
  await button(page, 'Transfer').click();
  await page.getByLabel('New owner').selectOption('heir');
  await confirm(page, 'Transfer');
  await button(page, 'Leave').click();
  await confirm(page, 'Leave');
  await expect(button(page, 'Brain: main')).toBeVisible();
  expect((await scenario.as('heir')('brain.list', {})).brains).toMatchObject([
    { name: brain, role: 'owner', archived: false },
  ]);
});

test('an admin takes over a Brain whose owner is disabled', async ({ page, scenario }) => {
  await scenario.addMember('leaver');
  await scenario.owner('brain.transfer', { user: 'leaver' });
  await goTo(page, 'Members');
  await expect(page.getByLabel('Role of owner')).toHaveValue('admin');
  await expect(button(page, 'Name a new owner')).toBeHidden();

  await scenario.owner('account.disable', { user: 'leaver' });
  await poll(page);
  await expect(button(page, 'Name a new owner')).toBeVisible();
  await expectAccessible(page);
  await screenshots(page, 'members-takeover');
  await button(page, 'Name a new owner').click();
  await page.getByLabel('New owner').selectOption('owner');
  await confirm(page, 'Transfer');
  await expect(page.getByLabel('Role of leaver')).toHaveValue('admin');
  await expect(button(page, 'Name a new owner')).toBeHidden();
});

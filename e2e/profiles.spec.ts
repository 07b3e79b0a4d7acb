import type { Page } from '@playwright/test';
import { aTool } from '#fixtures/manifests/builders.ts';
import { PASSWORD, rights } from '#fixtures/scenario.ts';
import { expectAccessible, goTo, poll, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const box = (page: Page, name: string) => page.getByRole('checkbox', { name, exact: true });
const right = (page: Page, name: string) => page.getByRole('group', { name, exact: true });

test('the creator has Use only after asking for it', async ({ page, scenario }) => {
  await goTo(page, 'Tool groups');
  await expect(page.getByRole('heading', { name: 'personal' })).toBeVisible();
  await expect(page.getByText('You have no personal connections')).toBeVisible();
  await expectAccessible(page);
  await screenshots(page, 'profiles-empty');

  await scenario.owner('environment.add', { name: 'staging' });
  const { id } = await scenario.connect('notes', {}, { environment: 'staging' });
  await scenario.connect('files');
  await page.evaluate((hash) => (location.hash = hash), `#/profiles/new:${id}`);
  await expect(box(page, 'notes')).toBeChecked();
  await expect(box(page, 'Grant me Use')).not.toBeChecked();
  await expectAccessible(page);
  await screenshots(page, 'profiles-create');
  await button(page, 'Create').click();

  await expect(right(page, 'Use')).toContainText('Not held');
  await expect(right(page, 'Share')).toContainText('From the admin role');
  await screenshots(page, 'profiles-no-use');
  await scenario.grant('notes', 'owner', 'manage');
  await button(page, 'Grant me Use').click();
  await expect(right(page, 'Use')).toContainText('From a direct grant');
  await expect(right(page, 'Manage')).toContainText('From a direct grant');
  await page.getByRole('tab', { name: 'Inspect cached tools' }).click();
  await expect(page.getByText('1–1 of 1 tool')).toBeVisible();

  await button(page, 'Delete').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('This Brain has no tool groups yet')).toBeVisible();
});

test('cached tools come in pages, with the reason for what is left out', async ({
  page,
  scenario,
}) => {
  const tools = Array.from({ length: 25 }, (_, index) => aTool(`tool_${index + 10}`));
  await scenario.connect('notes', { tools });
  await scenario.connect('files');
  await scenario.usableProfile('daily', ['notes', 'files']);
  await scenario.owner('connection.update', { connection: 'files', enabled: false });
  await goTo(page, 'Tool groups');
  await page.getByRole('link', { name: 'daily' }).click();
  await page.getByRole('tab', { name: 'Inspect cached tools' }).click();

  await expect(page.getByText('1–20 of 25 tools')).toBeVisible();
  await expect(page.getByText('files: the connection is disabled')).toBeVisible();
  await expect(page.getByRole('button', { name: /\brun\b/i })).toHaveCount(0);
  await button(page, 'Next page').click();
  await expect(page.getByText('21–25 of 25 tools')).toBeVisible();
  await page.getByText('tool_34', { exact: true }).click();
  await expectAccessible(page);
  await screenshots(page, 'profiles-tools');

  await scenario.owner('connection.update', { connection: 'files', enabled: true });
  await scenario.owner('profile.update', { profile: 'daily', connections: ['files'] });
  await poll(page);
  await expect(page.getByText('1–1 of 1 tool')).toBeVisible();
});

test('a sharer sets grants, and learns what remains after removing one', async ({
  page,
  scenario,
}) => {
  await scenario.connect('notes');
  await scenario.usableProfile('daily', ['notes']);
  await scenario.addMember('reader');
  await scenario.addMember('former');
  await scenario.grant('daily', 'former', 'use');
  await scenario.owner('account.disable', { user: 'former' });
  const expiresAt = new Date(Date.now() + 5000).toISOString();
  await scenario.owner('grant.set', {
    profile: 'daily',
    subject: { kind: 'group', name: 'contractors' },
    rights: rights('manage'),
    expiresAt,
  });
  await goTo(page, 'Tool groups');
  await page.getByRole('link', { name: 'daily' }).click();

  await button(page, 'Add grant').click();
  await page.getByRole('dialog').getByText('All members').click();
  await button(page, 'Save').click();
  await expect(page.getByRole('alert')).toContainText('Tick at least one right');
  await box(page, 'Use').check();
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();

  await button(page, 'Add grant').click();
  await page.getByLabel('Member', { exact: true }).selectOption('reader');
  await box(page, 'Share').check();
  await page.getByLabel('Expires').fill('2099-01-01T12:00');
  await expectAccessible(page);
  await screenshots(page, 'profiles-grant');
  await button(page, 'Save').click();

  const cells = page.getByRole('row', { name: /^reader/ }).getByRole('cell');
  await expect(cells.nth(1)).toHaveText(/^Share\s*Ends in /);
  await expect(cells.nth(2)).toContainText('Use, Share');
  await expect(page.getByRole('row', { name: /^contractors/ })).toContainText('Expired');
  await expect(page.getByRole('row', { name: /^former/ })).toContainText(
    'Disabled, or not a member',
  );
  await expectAccessible(page);
  await screenshots(page, 'profiles-full');

  await button(page, 'Edit the grant to reader').click();
  await expect(page.getByLabel('Expires')).toHaveValue('2099-01-01T12:00');
  await button(page, 'Cancel').click();
  await button(page, 'Remove the grant to reader').click();
  await button(page, 'Remove grant').click();
  await expect(page.getByText('Still held: Use from the grant to all members.')).toBeVisible();
});

test('a member learns what a host runs, once the tool group is enabled', async ({
  scenario,
  pageOf,
}) => {
  await scenario.owner('environment.add', { name: 'staging' });
  const { id, environment } = await scenario.owner('profile.create', {
    name: 'daily',
    environment: 'staging',
    enabled: false,
  });
  await scenario.addMember('manager', 'reader', PASSWORD);
  await scenario.grant('daily', 'manager', 'use', 'manage');
  const page = await pageOf('manager');
  await goTo(page, 'Tool groups');
  await expect(page.getByRole('link', { name: 'daily' })).toContainText('staging · No tools');
  await expect(page.getByText('This tool group is disabled')).toBeVisible();
  const useIt = page.getByRole('region', { name: 'Use it' });
  await expect(useIt).toHaveCount(0);

  await button(page, 'Enable').click();
  await expect(useIt).toContainText('braincat mcp --brain ');
  await expect(useIt).toContainText(`--profile ${id} --environment ${environment!.id}`);
});

test('a manager can add only what fits, up to the limit', async ({ scenario, pageOf }) => {
  await scenario.owner('environment.add', { name: 'staging' });
  await scenario.connect('billing', {}, { restricted: true });
  await scenario.connect('deploys', {}, { environment: 'staging' });
  const names = Array.from({ length: 21 }, (_, index) => `notes ${index + 10}`);
  for (const name of names) await scenario.owner('connection.add', { name, definition: 'billing' });
  await scenario.owner('profile.create', { name: 'daily', connections: names.slice(2) });
  await scenario.addMember('manager', 'reader', PASSWORD);
  await scenario.grant('daily', 'manager', 'manage');
  const page = await pageOf('manager');
  await goTo(page, 'Tool groups');

  await button(page, 'Edit').click();
  await expect(box(page, 'billing')).toBeDisabled();
  await expect(box(page, 'deploys')).toBeDisabled();
  await page.getByLabel('Environment').selectOption('staging');
  await page.getByLabel('Filter connections').press('Enter');
  await box(page, 'deploys').check();
  await expect(box(page, 'notes 10')).toBeDisabled();
  await expectAccessible(page);
  await screenshots(page, 'profiles-edit');
  await button(page, 'Save').click();

  await expect(page.getByRole('link', { name: 'deploys' })).toBeVisible();
  const held = page.getByRole('region', { name: 'Connections' }).getByRole('listitem');
  await scenario.owner('connection.update', { connection: 'notes 30', enabled: false });
  await poll(page);
  await expect(held.first()).toHaveText(/notes 30.*Disabled/);
  await expect(held).toHaveCount(6);
  await button(page, 'Show all 20').click();
  await expect(held).toHaveCount(20);
  for (const name of ['Add grant', 'Grant me Use', 'Delete'])
    await expect(button(page, name)).toHaveCount(0);
});

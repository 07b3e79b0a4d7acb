import type { Page } from '@playwright/test';
import { PASSWORD } from '#fixtures/scenario.ts';
import { expectAccessible, goTo, poll, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

test.beforeEach(async ({ scenario }) => {
  // Each test drives up to two browsers.
  test.slow();
  await scenario.connect('notes');
  await scenario.connect('files');
  await scenario.usableProfile('daily', ['notes']);
  await scenario.addMember('manager', 'reader', PASSWORD);
  await scenario.grant('daily', 'manager', 'use', 'manage', 'share');
});

test('a revocation clears the other person’s tools and closes their editor', async ({
  page,
  pageOf,
}) => {
  const other = await pageOf('manager');
  await goTo(other, 'Tool groups');
  await other.getByRole('link', { name: 'daily' }).click();
  await other.getByRole('tab', { name: 'Inspect cached tools' }).click();
  await expect(other.getByText('Does echo.')).toBeVisible();
  await button(other, 'Edit').click();
  await expect(other.getByRole('dialog')).toBeVisible();

  await goTo(page, 'Tool groups');
  await button(page, 'Edit the grant to manager').click();
  await page.getByRole('checkbox', { name: 'Use' }).uncheck();
  await page.getByRole('checkbox', { name: 'Manage' }).uncheck();
  await button(page, 'Save').click();

  // Nothing prompts the other page here: its own timer must find out.
  await expect(other.getByRole('dialog')).toHaveCount(0);
  await expect(other.getByText('Does echo.')).toHaveCount(0);
  await expect(other.getByText('You cannot use these tools')).toBeVisible();

  await button(page, 'Remove the grant to manager').click();
  await button(page, 'Remove grant').click();
  await expect(page.getByText('No rights remain.')).toBeVisible();
  await poll(other);
  await expect(other.getByText('This is no longer here')).toBeVisible();
  await expect(other.getByText('daily')).toHaveCount(0);
  await expectAccessible(other);
});

test('a stale edit keeps the draft and shows what changed', async ({ page, pageOf, scenario }) => {
  const other = await pageOf('manager');
  for (const person of [page, other]) {
    await goTo(person, 'Tool groups');
    await button(person, 'Edit').click();
  }
  await other.getByLabel('Description').fill('For every day');
  await page.getByRole('checkbox', { name: 'files' }).check();
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await button(other, 'Save').click();
  await expect(other.getByText('Someone changed this while you were editing')).toBeVisible();
  await expect(other.getByRole('dialog')).toContainText('files, notes');
  await expect(other.getByRole('textbox', { name: 'Description' })).toHaveValue('For every day');
  await expectAccessible(other);
  await screenshots(other, 'profiles-stale');

  await button(other, 'Save over theirs').click();
  await expect(other.getByRole('dialog')).toHaveCount(0);
  expect(await scenario.owner('profile.get', { profile: 'daily' })).toMatchObject({
    description: 'For every day',
    connectionCount: 2,
  });
});

test('a stale grant shows what happened to the other grants', async ({ page, scenario }) => {
  await goTo(page, 'Tool groups');
  await button(page, 'Edit the grant to owner').click();
  await page.getByRole('checkbox', { name: 'Share' }).check();
  await scenario.grant('daily', 'manager', 'share');
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toContainText('manager: Share');
  await expect(page.getByRole('checkbox', { name: 'Share' })).toBeChecked();
});

import type { Page } from '@playwright/test';
import { PUBLIC_CLIENT, TestProvider } from '#fixtures/provider.ts';
import { expectAccessible, goTo, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

const SUBJECT = 'subject-of-reader';

async function signInThroughProvider(page: Page) {
  const opening = page.waitForEvent('popup');
  await page.getByRole('button', { name: 'Continue with Example ID' }).click();
  const popup = await opening;
  await popup.getByLabel('Subject').fill(SUBJECT);
  expect(await popup.evaluate(() => window.opener)).toBeNull();
  await popup.getByRole('button', { name: 'Continue' }).click();
  await expect(popup.getByRole('heading')).toHaveText('You can close this window');
  await popup.close();
}

test('the owner sets a provider, and a linked person signs in through it', async ({
  page,
  scenario,
  service,
  browser,
  watch,
}) => {
  test.skip(!service.url, 'The desktop app would open the system browser.');
  const provider = await TestProvider.start();
  provider.setClaims(SUBJECT, { groups: ['staff', 'Sales EMEA'] });
  await scenario.addMember('reader');
  const other = await browser.newContext();
  try {
    await goTo(page, 'Settings');
    await page.getByRole('link', { name: 'Single sign-on' }).click();
    await page.getByRole('button', { name: 'Set up' }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Issuer').fill(provider.issuer);
    await dialog.getByLabel('Client id').fill(PUBLIC_CLIENT);
    await dialog.getByLabel('Name').fill('Example ID');
    await screenshots(page, 'oidc-dialog');
    await dialog.getByRole('button', { name: 'Save' }).click();
    await expect(page.getByText('0 accounts')).toBeVisible();
    await expectAccessible(page);
    await screenshots(page, 'oidc-provider');

    const reader = await other.newPage();
    watch(reader);
    await reader.goto(service.url!);
    await signInThroughProvider(reader);
    await expect(reader.getByRole('alert')).toContainText(SUBJECT);
    await screenshots(reader, 'oidc-unknown');

    await goTo(page, 'Accounts');
    await page.getByRole('link', { name: 'reader' }).click();
    await page.getByRole('button', { name: 'Link…' }).click();
    await dialog.getByLabel('Subject').fill(SUBJECT);
    await dialog.getByRole('button', { name: 'Link', exact: true }).click();
    await expect(page.getByText('Linked to Example ID.')).toBeVisible();

    await signInThroughProvider(reader);
    await goTo(reader, 'Settings');
    await expect(reader.getByRole('region', { name: 'Single sign-on' })).toContainText('staff');
    await expect(reader.getByText('To set one, ask owner for an invitation.')).toBeVisible();
    await expect(reader.getByRole('button', { name: 'Change password' })).toBeHidden();
    await expectAccessible(reader);
    await screenshots(reader, 'oidc-identity');

    await scenario.usableProfile('support', []);
    await goTo(page, 'Tool groups');
    await page.getByRole('link', { name: 'support' }).click();
    await page.getByRole('button', { name: 'Add grant' }).click();
    await dialog.getByText('A group', { exact: true }).click();
    await dialog.getByRole('combobox', { name: 'Group name' }).click();
    await expect(page.getByRole('option')).toHaveText(['Sales EMEA', 'staff']);
    await screenshots(page, 'oidc-groups');
    await page.getByRole('option', { name: 'Sales EMEA' }).click();
    await dialog.getByRole('checkbox', { name: 'Use' }).check();
    await dialog.getByRole('button', { name: 'Save' }).click();
    await expect(page.getByRole('row', { name: /^Sales EMEA/ })).toBeVisible();
  } finally {
    await other.close();
    await provider.stop();
  }
});

import { PASSWORD } from '#fixtures/scenario.ts';
import { expectAccessible, goTo, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

test.use({ serviceEnv: { BRAINCAT_PASSPHRASE: '', BRAINCAT_KEYCHAIN: 'off' } });

test('with no keychain, the owner sets a passphrase, and can reset the vault', async ({ page }) => {
  await goTo(page, 'Settings');
  await page.getByText('Where credentials are kept').click();
  await expect(page.getByText('The vault is locked')).toBeVisible();
  await expectAccessible(page);
  await screenshots(page, 'vault-locked');

  await page.getByRole('button', { name: 'Set a passphrase' }).click();
  await expect(page.getByLabel('New passphrase')).toBeFocused();
  await page.getByLabel('New passphrase').fill(PASSWORD);
  await page.getByLabel('Repeat passphrase').fill('a slip of the hand');
  await page.keyboard.press('Enter');
  await expect(page.getByText('The two passphrases differ')).toBeVisible();
  await page.getByLabel('Repeat passphrase').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('listitem').filter({ hasText: 'In use' })).toContainText(
    'Passphrase',
  );
  await screenshots(page, 'vault-open');

  await page.getByRole('button', { name: 'Reset vault' }).click();
  await page.getByRole('button', { name: 'Drop every secret' }).click();
  await expect(page.getByText('The vault is locked')).toBeVisible();
});

test('a form that needs the vault opens it in place, and keeps what was typed', async ({
  page,
}) => {
  await goTo(page, 'Settings');
  await page.getByRole('link', { name: 'Single sign-on' }).click();
  await page.getByRole('button', { name: 'Set up' }).click();
  await page.getByLabel('Client secret').fill('a secret of the client');
  await page.getByRole('button', { name: 'Set a passphrase' }).click();
  await page.getByLabel('New passphrase').fill(PASSWORD);
  await page.getByLabel('Repeat passphrase').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await expect(page.getByText('The vault is locked')).toBeHidden();
  await expect(page.getByLabel('Client secret')).toHaveValue('a secret of the client');
});

import { PASSWORD, rights } from '#fixtures/scenario.ts';
import { aTool } from '#fixtures/manifests/builders.ts';
import { expectAccessible, goTo, poll, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

test('an admin reads the matrix, and asks why from a cell', async ({ page, scenario }) => {
  await scenario.connect('notes', { tools: [aTool('search')] });
  await scenario.addMember('reader');
  await scenario.addMember('former');
  await scenario.owner('account.disable', { user: 'former' });
  await scenario.usableProfile('support', ['notes']);
  await scenario.owner('profile.create', { name: 'Billing and refunds', enabled: false });
  await scenario.owner('grant.set', {
    profile: 'support',
    subject: { kind: 'everyone' },
    rights: rights('use'),
    expiresAt: '2099-01-01T00:00:00Z',
  });
  await scenario.grant('support', 'reader', 'manage');
  await goTo(page, 'Access');
  await expect(page.getByRole('rowheader', { name: 'former disabled' })).toBeVisible();
  await screenshots(page, 'access');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'reader on Billing and refunds: no rights' }).focus();
  await page.keyboard.press('ArrowRight');
  const name = 'reader on support: Use (inherited), Manage (direct), expiring';
  await expect(page.getByRole('button', { name })).toBeFocused();
  await page.keyboard.press('Enter');
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Connection').selectOption('notes');
  await dialog.getByPlaceholder('Name of a tool').click();
  await page.getByRole('option', { name: 'search' }).click();
  await expect(dialog.getByRole('listitem').last()).toHaveText(/offers the tool.*Yes/);

  await scenario.owner('connection.update', { connection: 'notes', enabled: false });
  await poll(page);
  await expect(dialog.getByRole('alert')).toContainText('The connection is disabled');
  await screenshots(page, 'explain');
  await expectAccessible(page);
  await dialog.getByRole('link', { name: 'Open tool group' }).click();
  await expect(page.getByRole('heading', { name: 'support' })).toBeVisible();
});

test('a long matrix is in natural order, and grows as it is scrolled', async ({
  page,
  scenario,
}) => {
  for (let n = 1; n <= 40; n++) await scenario.addMember(`member-${n}`);
  for (const name of ['group 10', 'group 2']) await scenario.usableProfile(name, []);
  await scenario.grant('group 10', 'member-2', 'use');
  await goTo(page, 'Access');
  await expect(page.getByRole('columnheader')).toHaveText(['Person', 'group 2', 'group 10']);
  const rows = page.getByRole('rowheader');
  await expect(rows.nth(1)).toContainText('member-2');
  await expect(page.getByRole('button', { name: 'member-2 on group 10: Use' })).toBeVisible();
  await rows.nth(24).scrollIntoViewIfNeeded();
  await expect(rows).toHaveCount(41);
});

test('a reader sees their own row, until the grant goes', async ({ scenario, pageOf }) => {
  await scenario.addMember('reader', 'reader', PASSWORD);
  await scenario.usableProfile('support', []);
  await scenario.usableProfile('billing', []);
  await scenario.grant('support', 'reader', 'use');
  const page = await pageOf('reader');
  await goTo(page, 'Access');
  await expect(page.getByRole('rowheader')).toHaveText([/^reader/]);
  await expect(page.getByRole('columnheader')).toHaveText(['Person', 'support']);

  await scenario.grant('support', 'reader');
  await poll(page);
  await expect(page.getByText('No tool group is shared with you')).toBeVisible();
});

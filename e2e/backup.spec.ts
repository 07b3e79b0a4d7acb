import { PASSWORD } from '#fixtures/scenario.ts';
import { expectAccessible, goTo, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

test('the owner saves a backup, and restores it while the service runs', async ({
  page,
  scenario,
}) => {
  await scenario.connect('notes');
  await goTo(page, 'Settings');
  await page.getByText('Back up and restore').click();
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save a backup' }).click();
  const file = test.info().outputPath('monday.backup');
  await (await downloading).saveAs(file);
  await scenario.connect('later');

  const chooser = page.locator('input[type=file]');
  await chooser.setInputFiles({
    name: 'notes.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from('some notes'),
  });
  await expect(page.getByText('This file is not a backup')).toBeVisible();
  await expectAccessible(page);
  await screenshots(page, 'backup');

  await chooser.setInputFiles(file);
  await expect(page.getByRole('dialog')).toContainText('1 connection,');
  await expectAccessible(page);
  await screenshots(page, 'backup-restore');
  await page.getByRole('button', { name: 'Replace this installation' }).click();

  await page.getByLabel('Username').fill('owner');
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.keyboard.press('Enter');
  await goTo(page, 'Connections');
  await expect(page.getByText('notes').first()).toBeVisible();
  const { connections } = await scenario.owner('connection.list', {});
  expect(connections.map(({ name }) => name)).toEqual(['notes']);
});

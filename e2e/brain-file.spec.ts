import { readFileSync } from 'node:fs';
import { aBrainFile } from '#fixtures/brain-file.ts';
import { expectAccessible, goTo, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

test('an admin reviews a file, applies it and exports the Brain', async ({ page, scenario }) => {
  await scenario.addMember('reader');
  await scenario.owner('environment.add', { name: 'spare' });
  const { connectors, ...rest } = aBrainFile();
  for (const manifest of connectors) await scenario.define(manifest);
  await scenario.owner('connection.add', { name: 'Notes', definition: 'notes' });
  await goTo(page, 'Settings');
  await page.getByRole('main').getByText('Brain', { exact: true }).click();
  await expect(page.getByRole('button', { name: 'Export' })).toBeVisible();
  await screenshots(page, 'brain-file');

  const dialog = page.getByRole('dialog');
  const choose = (text: string) =>
    page
      .locator('input[type=file]')
      .setInputFiles({ name: 'team.json', mimeType: 'text/plain', buffer: Buffer.from(text) });
  await choose('{"format": 1,, }');
  await expect(dialog).toContainText('line 1, column 14');
  await expect(dialog.getByRole('button', { name: 'Apply' })).toBeDisabled();
  await dialog.getByRole('button', { name: 'Cancel' }).click();

  await choose(JSON.stringify(rest));
  await expect(dialog).toContainText('left alone: environment spare');
  await dialog.getByLabel('Also remove').check();
  await expect(dialog).toContainText('Remove environment spare');
  await expect(dialog).toContainText(/changes: \d+ to add, 1 to change, 1 to remove/);
  await expectAccessible(page);
  await screenshots(page, 'brain-file-review');
  await dialog.getByText('Secrets to enter').scrollIntoViewIfNeeded();
  await screenshots(page, 'brain-file-review-end');
  expect((await scenario.owner('profile.list', {})).profiles).toEqual([]);

  await dialog.getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByRole('dialog', { name: 'File applied' })).toContainText('Notes: token');
  await page.getByRole('button', { name: 'Done' }).click();

  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  const saved = JSON.parse(readFileSync(await (await downloading).path(), 'utf8'));
  expect(saved.environments).toEqual(['production', 'staging']);

  await scenario.owner('connection.setSecrets', {
    connection: 'Notes',
    values: { token: 'value' },
  });
  await choose('{"format": 1}');
  await dialog.getByLabel('Also remove').check();
  await expect(dialog).toContainText('"token" of Notes');
  await expect(dialog.getByRole('button', { name: 'Apply' })).toBeDisabled();
  await dialog.getByLabel('Drop these credentials').check();
  await dialog.getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByRole('dialog', { name: 'File applied' })).toBeVisible();
  expect((await scenario.owner('connection.list', {})).connections).toEqual([]);
});

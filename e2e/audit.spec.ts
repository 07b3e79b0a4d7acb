import { readFile } from 'node:fs/promises';
import { expectAccessible, goTo, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

test('the owner reads, filters and verifies the audit', async ({ page, scenario }) => {
  for (let n = 0; n < 50; n++) await scenario.owner('environment.add', { name: `stage ${n}` });
  await scenario.connect('notes');
  await scenario.addMember('reader');
  await scenario.usableProfile('support', ['notes']);
  await goTo(page, 'Audit');
  const entries = page.getByRole('list', { name: 'Entries' }).getByRole('listitem');
  await expect(entries.first()).toContainText('owner gave owner Use on "support"');
  await expect(entries).toHaveCount(50);
  await entries.nth(1).getByText('created the tool group').click();
  await expect(entries.nth(1).getByRole('definition').last()).toHaveText('notes');
  await screenshots(page, 'audit');
  await page.getByRole('button', { name: 'Show older entries' }).click();
  await expect(entries.last()).toContainText('created the Brain "main"');

  await page.getByLabel('Search', { exact: true }).fill('reader');
  await expect(entries).toHaveText([/gave "reader" the role reader/]);
  await page.getByRole('radiogroup').getByText('Installation').click();
  await expect(entries).toHaveText([/added the account "reader"/]);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Verify' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: 'Verify' }).click();
  await expect(dialog).toContainText((await scenario.owner('audit.verify', {})).head);
  await screenshots(page, 'verify');
  await dialog.getByLabel('A head kept earlier').fill('f'.repeat(64));
  await dialog.getByRole('button', { name: 'Verify' }).click();
  await expect(dialog.getByRole('alert')).toContainText('No entry has the head that you kept');
});

test('an export holds what the filters select', async ({ page, scenario }, { project }) => {
  test.skip(project.name !== 'browser', 'The desktop app asks where to save in a native dialog.');
  await scenario.owner('environment.add', { name: '=1+1' });
  await goTo(page, 'Audit');
  await page.getByLabel('About').selectOption('Environments');
  await page.getByRole('button', { name: 'Export' }).click();
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'CSV' }).click();
  const rows = (await readFile(await (await download).path(), 'utf8')).trimEnd().split('\r\n');
  expect(rows).toHaveLength(2);
  expect(rows[1]).toContain(`"environment.add","'=1+1"`);
});

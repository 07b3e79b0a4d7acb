import { readFile } from 'node:fs/promises';
import { PASSWORD } from '#fixtures/scenario.ts';
import { expectAccessible, goTo, poll, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

test('an admin equips and publishes an Agent, and a member sees what they can use', async ({
  page,
  pageOf,
  scenario,
}) => {
  test.slow();
  const dialog = page.getByRole('dialog');
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const confirm = async (name: string) => {
    await dialog.getByRole('button', { name, exact: true }).click();
    await expect(dialog).toBeHidden();
  };
  await scenario.connect('notes');
  await scenario.connect('tickets');
  await scenario.usableProfile('writing', ['notes']);
  await scenario.addMember('reader', 'reader', PASSWORD);
  await scenario.grant('writing', 'reader', 'use');

  await goTo(page, 'Agents');
  await press('New Agent');
  await dialog.getByLabel('Name').fill('Triage');
  await dialog.getByLabel('Instructions').fill('Read each new ticket.\nLook it up in the notes.');
  await dialog.getByRole('checkbox', { name: 'notes' }).check();
  await expectAccessible(page);
  await screenshots(page, 'agents-editor');
  await confirm('Create draft');
  await press('Publish');
  await confirm('Publish');

  await press('Edit');
  await dialog.getByLabel('Instructions').fill('Read each new ticket.\nAnswer it.');
  await dialog.getByRole('checkbox', { name: 'tickets' }).check();
  await confirm('Save');
  await expect(page.getByText('Unpublished changes')).toBeVisible();
  await press('Publish');
  await expect(dialog.locator('ins')).toHaveText(['Answer it.', 'all tools']);
  await screenshots(page, 'agents-publish');
  await confirm('Publish');
  await expect(page.getByText('Version 2, published by owner')).toBeVisible();
  await expectAccessible(page);
  await screenshots(page, 'agents-published');

  await press('Connect to a host');
  await expect(dialog).toHaveAccessibleName('Connect Triage to a host');
  await page.keyboard.press('Escape');

  const member = await pageOf('reader');
  await goTo(member, 'Agents');
  const unusable = member.getByRole('listitem').filter({ hasText: 'You cannot use it' });
  await expect(unusable).toHaveText(/tickets/);
  await expect(member.getByRole('button', { name: 'Edit' })).toHaveCount(0);

  await goTo(page, 'Connections');
  await expect(page.getByRole('region', { name: 'Where it is used' })).toContainText(
    'draft and versions 1, 2',
  );
  await press('Remove');
  await expectAccessible(page);
  await screenshots(page, 'agents-in-use');
  await dialog.getByRole('link', { name: 'Triage' }).click();

  await page.getByRole('tab', { name: 'History' }).click();
  const second = page.getByRole('listitem', { name: 'Version 2' });
  const download = page.waitForEvent('download');
  await second.getByRole('button', { name: 'Export' }).click();
  const exported: unknown = JSON.parse(await readFile(await (await download).path(), 'utf8'));
  expect(exported).toEqual(await scenario.owner('agent.export', { agent: 'Triage' }));
  await second.getByRole('button', { name: 'Changes' }).click();
  await expect(dialog.locator('del')).toHaveText('Look it up in the notes.');
  await page.keyboard.press('Escape');
  await second.getByRole('button', { name: 'Retire' }).click();
  await confirm('Retire');
  await expectAccessible(page);
  await screenshots(page, 'agents-history');
  await poll(member);
  await expect(member.getByText('Version 1, published by owner')).toBeVisible();
});

import type { Page } from '@playwright/test';
import { aManifest } from '#fixtures/manifests/builders.ts';
import { PASSWORD } from '#fixtures/scenario.ts';
import { expectAccessible, goTo, poll, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const field = (page: Page, name: string) => page.getByRole('textbox', { name });
const details = (page: Page) => page.getByRole('region', { name: 'Details' });

const requiring = (setting: string) => ({
  configuration_schema: {
    type: 'object',
    properties: { [setting]: { type: 'string' } },
    required: [setting],
    additionalProperties: false,
  },
});

test('a registered connector is connected through the form of its schema', async ({
  page,
  scenario,
}) => {
  await scenario.define(aManifest('notes', { ...requiring('notebook'), placements: ['local'] }));
  await goTo(page, 'Connections');
  await screenshots(page, 'connections-empty');
  await button(page, 'Add connection').click();
  await page.getByRole('tab', { name: 'Registered connector' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: 'notes' }).click();
  await field(page, 'Runner').fill('laptop');
  await dialog.getByRole('button', { name: 'Add connection' }).click();
  await expect(dialog.getByRole('alert')).toContainText('notebook');
  await expectAccessible(page);
  await screenshots(page, 'connect-form');
  await field(page, 'notebook').fill('work');
  await dialog.getByRole('button', { name: 'Add connection' }).click();

  await expect(dialog).toContainText('Configured · connection not checked');
  await expect(details(page)).toContainText('configured, not verified');
  await expect(details(page)).toContainText('notebook = work');
  await screenshots(page, 'added');
  await page.getByRole('link', { name: 'Configure profile & test' }).click();
  await expect(dialog.getByRole('checkbox', { name: 'notes' })).toBeChecked();
});

test('an imported server becomes a personal connection, outside the Brain', async ({ page }) => {
  await goTo(page, 'Connections');
  await page.getByText('Personal', { exact: true }).click();
  await expect(page.getByText('No personal connections')).toBeVisible();
  await button(page, 'Add connection').click();
  await page.getByRole('tab', { name: 'Registered connector' }).click();
  await button(page, 'Import one').click();
  const remote = aManifest('wiki', { transport: 'streamable_http', url: 'http://127.0.0.1:9/mcp' });
  await page.getByLabel('Or paste it').fill(JSON.stringify(remote));
  await button(page, 'Review').click();
  await button(page, 'Approve').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Add connection' }).click();
  await button(page, 'Done').click();
  await expect(details(page)).toContainText('Only you');
  await page.getByRole('radiogroup').getByText('Brain').click();
  await expect(page.getByText('No connections yet')).toBeVisible();
});

test('a stale edit keeps the draft', async ({ page, scenario }) => {
  await scenario.connect('notes');
  await goTo(page, 'Connections');
  await button(page, 'Edit').click();
  await field(page, 'Description').fill('My draft');
  await scenario.owner('connection.update', { connection: 'notes', name: 'journal' });
  await button(page, 'Save').click();
  await expect(button(page, 'Save over theirs')).toBeVisible();
  await expect(field(page, 'Description')).toHaveValue('My draft');
  await button(page, 'Save over theirs').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  const saved = await scenario.owner('connection.get', { connection: 'journal' });
  expect(saved.description).toBe('My draft');
});

test('a misfit is fixed, restricted, disabled and removed', async ({ page, scenario }) => {
  await scenario.connect('notes', requiring('notebook'), { settings: { notebook: 'work' } });
  await scenario.usableProfile('writing', ['notes']);
  await scenario.define(aManifest('notes', requiring('folder')));
  await goTo(page, 'Connections');
  await expect(details(page)).toContainText('no longer fits');
  await expectAccessible(page);
  await screenshots(page, 'misfit');
  await button(page, 'Fix').click();
  await field(page, 'folder').fill('work');
  await button(page, 'Drop them').click();
  await button(page, 'Save').click();
  await expect(details(page)).toContainText('Configured · connection not checked');

  await page.getByRole('switch', { name: 'Restricted' }).click();
  await expect(page.getByLabel('Restricted')).toBeChecked();
  await page.getByRole('switch', { name: 'Enabled' }).click();
  await expect(page.getByRole('list', { name: 'Connections' })).toContainText('Disabled');
  await button(page, 'Remove').click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText(['writing']);
  await button(page, 'Remove connection').click();
  await expect(page.getByText('No connections yet')).toBeVisible();
});

test('an admin who becomes a reader loses the editor, and sees a summary', async ({
  scenario,
  pageOf,
}) => {
  await scenario.connect('notes', requiring('notebook'), { settings: { notebook: 'payroll' } });
  await scenario.addMember('admin', 'admin', PASSWORD);
  const page = await pageOf('admin');
  await goTo(page, 'Connections');
  await expect(details(page)).toContainText('payroll');
  await button(page, 'Edit').click();
  await scenario.owner('member.set', { user: 'admin', role: 'reader' });
  await poll(page);
  await expect(details(page)).not.toContainText('payroll');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.getByRole('button', { name: /^(Edit|Remove|Add connection)$/ })).toHaveCount(0);
});

import type { Page } from '@playwright/test';
import { LONG_TEXT, longest, numbered } from '#fixtures/full-team/names.ts';
import { aManifest } from '#fixtures/manifests/builders.ts';
import { PASSWORD } from '#fixtures/scenario.ts';
import { expectAccessible, expectNoOverflow, goTo, poll, screenshots } from './support/page.ts';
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
  await scenario.define(aManifest('archive'));
  await scenario.owner('definition.set', { key: 'archive', enabled: false });
  await goTo(page, 'Connections');
  await screenshots(page, 'connections-empty');
  await button(page, 'Add connection').click();
  await page.getByRole('tab', { name: 'Registered connector' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('tabpanel').getByRole('button')).toHaveText([/notes/, /Disabled/]);
  await dialog.getByRole('button', { name: 'notes' }).click();
  await expect(field(page, 'Name')).toBeFocused();
  await field(page, 'Runner').fill('laptop');
  await dialog.getByRole('button', { name: 'Add connection' }).click();
  await expect(dialog.getByRole('alert')).toContainText('notebook');
  await expect(field(page, 'notebook')).toBeFocused();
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
  await field(page, 'Name').fill(longest('wiki'));
  await page.getByRole('dialog').getByRole('button', { name: 'Add connection' }).click();
  await expect(page.getByRole('dialog')).toContainText('is added');
  await expectNoOverflow(page);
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
  await scenario.usableProfile(longest('writing'), ['notes']);
  await scenario.define(aManifest('notes', requiring('folder')));
  await goTo(page, 'Connections');
  await expect(details(page)).toContainText('no longer fits');
  await expectAccessible(page);
  await screenshots(page, 'misfit');
  await button(page, 'Fix').click();
  await button(page, 'Drop them').click();
  await button(page, 'Save').click();
  await expect(field(page, 'folder')).toBeFocused();
  await expect(field(page, 'folder')).toHaveAccessibleDescription('is required');
  await field(page, 'folder').fill('work');
  await button(page, 'Save').click();
  await expect(details(page)).toContainText('Configured · connection not checked');

  await page.getByRole('switch', { name: 'Restricted' }).click();
  await expect(page.getByLabel('Restricted')).toBeChecked();
  await page.getByRole('switch', { name: 'Enabled' }).click();
  await expect(page.getByRole('list', { name: 'Connections' })).toContainText('Disabled');
  await page.getByRole('tab', { name: 'Tools' }).click();
  await expect(page.getByRole('list', { name: 'Tools' })).toContainText('Withdrawn');
  await screenshots(page, 'disabled');
  await button(page, 'Enable').click();
  await expect(page.getByRole('list', { name: 'Tools' })).toContainText('Offered');
  await button(page, 'Remove').click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([longest('writing')]);
  await expectNoOverflow(page);
  await expectAccessible(page);
  await button(page, 'Remove connection').click();
  await expect(page.getByText('No connections yet')).toBeVisible();
});

test('a connection joins a tool group that can hold it', async ({ page, scenario }) => {
  for (const name of ['production', 'staging']) await scenario.owner('environment.add', { name });
  await scenario.connect('notes', {}, { environment: 'staging' });
  await scenario.connect('wiki');
  await scenario.owner('profile.create', { name: 'everywhere' });
  await scenario.owner('profile.create', { name: 'live', environment: 'production' });
  const trials = { name: 'trials', environment: 'staging', connections: ['wiki'] };
  await scenario.owner('profile.create', trials);
  await goTo(page, 'Connections');
  await button(page, 'Add to a group').click();
  await expect(page.getByRole('dialog').getByRole('option')).toHaveText(['trials']);
  await expectAccessible(page);
  await screenshots(page, 'join');
  await button(page, 'Add').click();
  await expect(details(page).getByRole('link', { name: 'trials' })).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
  const { connections } = await scenario.owner('profile.get', { profile: 'trials' });
  expect(connections.map(({ name }) => name).sort()).toEqual(['notes', 'wiki']);
});

test('a long list narrows to what needs attention', async ({ page, scenario }) => {
  for (const name of numbered('idle', 8)) await scenario.connect(name);
  await scenario.connect('notes', {}, { description: LONG_TEXT.repeat(5) });
  await scenario.owner('connection.test', { connection: 'notes' });
  await scenario.owner('connection.update', { connection: 'idle-1', enabled: false });
  await goTo(page, 'Connections');
  await page.getByLabel('Needs attention (1)').check();
  const rows = page.getByRole('list', { name: 'Connections' }).getByRole('link');
  await expect(rows).toHaveText([/notes.*Unreachable/]);
  await expect(button(page, 'Show all')).toBeVisible();
  await expect(page.getByRole('tab', { name: 'Setup' })).toBeInViewport();
  await screenshots(page, 'attention');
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

import type { Page } from '@playwright/test';
import { aTool } from '#fixtures/servers/script.ts';
import { aStep, FLOW, publishFlow } from '#fixtures/workflows.ts';
import { goTo, poll, screenshots } from './support/page.ts';
import { test } from './support/server.ts';
import { expect } from './support/test.ts';

const NOTES = { connection: 'server' };
const properties = {
  size: { type: 'number' },
  note: { anyOf: [{ type: 'string' }, { type: 'null' }] },
};
const tools = [{ ...aTool('echo'), inputSchema: { type: 'object', properties } }, aTool('erase')];

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const field = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });

test.beforeEach(async ({ scenario, server }) => {
  server.script.tools = tools;
  await scenario.connect('server', {
    transport: 'streamable_http',
    url: server.url,
    headers: { 'X-Api-Key': { secret: 'key' } },
    tools,
  });
  await scenario.usableProfile('all', ['server']);
});

test('a number is sent as it was typed, or not at all', async ({ page, scenario }) => {
  await goTo(page, 'Activity');
  await page.getByRole('link', { name: 'Try a tool' }).click();
  await page.getByRole('combobox', { name: 'Tool', exact: true }).fill('server__echo');
  await page.getByRole('option', { name: 'server__echo' }).click();
  await field(page, 'size').pressSequentially('1,000');
  await expect(page.getByText('with no commas or spaces')).toBeVisible();
  await screenshots(page, 'forms-number');
  await press(page, 'Call');
  await field(page, 'size').clear();
  await field(page, 'size').pressSequentially('1e-6');
  await press(page, 'Call');
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('{"size":0.000001}');
  expect((await scenario.owner('activity.log', {})).entries).toHaveLength(1);
});

test('a step takes typed references, and follows a connection that is renamed meanwhile', async ({
  page,
  scenario,
}) => {
  await publishFlow(scenario, { inputs: [{ name: 'n', type: 'number' }], steps: [aStep('a')] });
  const draft = async () => (await scenario.owner('workflow.get', FLOW)).draft;
  await goTo(page, 'Workflows');
  await press(page, 'Edit');
  await field(page, 'Description').first().fill('Nightly');
  await scenario.owner('connection.update', { ...NOTES, name: 'renamed' });
  await poll(page);
  await expect(page.getByRole('dialog').getByLabel('Connection')).toHaveValue('renamed');
  await field(page, 'size').pressSequentially('{{inputs.n}}');
  await field(page, 'note').pressSequentially('"{{inputs.n}} x" ');
  await expect(field(page, 'note')).toBeFocused();
  await press(page, 'Save');
  await expect.poll(draft).toMatchObject({
    description: 'Nightly',
    steps: [{ connection: 'renamed', arguments: { size: '{{inputs.n}}', note: '{{inputs.n}} x' } }],
  });
});

test('after a conflict, what is shown is what is saved', async ({ page, scenario }) => {
  await scenario.owner('connection.setFilter', { ...NOTES, mode: 'allow', tools: ['echo'] });
  await goTo(page, 'Connections');
  await page.getByRole('tab', { name: 'Rules' }).click();
  await press(page, 'Edit filter');
  await page.getByText('Block-list').click();
  await scenario.owner('connection.setFilter', { ...NOTES, mode: 'allow', tools: ['erase'] });
  await press(page, 'Save');
  await expect(page.getByRole('checkbox', { name: 'erase' })).toBeChecked();
  await expect(page.getByRole('checkbox', { name: 'echo' })).not.toBeChecked();
  await press(page, 'Save over theirs');
  await expect
    .poll(async () => (await scenario.owner('connection.get', NOTES)).configuration?.filter)
    .toEqual({ mode: 'block', tools: ['erase'] });
});

test("a schedule does not silently undo someone else's change", async ({ page, scenario }) => {
  await publishFlow(scenario, { steps: [aStep('a')] });
  await goTo(page, 'Workflows');
  await page.getByRole('tab', { name: 'Schedule and runs' }).click();
  await press(page, 'Add schedule');
  await page.getByLabel('Time zone').fill('Asia/Tokyo');
  const schedule = { cron: '@daily', timeZone: 'UTC' };
  await scenario.owner('workflow.schedule', { ...FLOW, schedule });
  await press(page, 'Save');
  await expect(page.getByText('Someone changed this')).toBeVisible();
  await screenshots(page, 'forms-schedule');
  await press(page, 'Save over theirs');
  await expect(page.getByText('@daily in Asia/Tokyo')).toBeVisible();
});

test('a typed secret outlasts other changes, and waits if its target moves', async ({
  page,
  scenario,
  server,
}) => {
  await goTo(page, 'Connections');
  await press(page, 'Set key');
  await page.getByRole('dialog').getByLabel('key', { exact: true }).fill('a-typed-value');
  await scenario.owner('connection.update', { ...NOTES, target: `${server.url}/other` });
  await poll(page);
  await expect(page.getByRole('button', { name: 'Save and test' })).toBeDisabled();
  await screenshots(page, 'forms-secret');
  await press(page, 'Go on');
  await scenario.owner('connection.update', { ...NOTES, name: 'renamed' });
  await poll(page);
  await expect(page.getByRole('dialog')).toContainText('Credentials for renamed');
  await press(page, 'Save and test');
  await expect(page.getByRole('dialog')).toBeHidden();
  const { secrets } = await scenario.owner('connection.secrets', { connection: 'renamed' });
  expect(secrets[0]).toMatchObject({ name: 'key', setAt: expect.any(String) });
});

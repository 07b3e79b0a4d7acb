import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { aTool } from '#fixtures/servers/script.ts';
import { expectAccessible, goTo, poll, screenshots } from './support/page.ts';
import { expect, test as base } from './support/test.ts';

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const MARKUP = '<img src=x onerror=alert(1)>';
const properties = { text: { type: 'string', description: 'What to repeat.' } };
const tools = [
  { ...aTool('echo'), inputSchema: { type: 'object', properties, required: ['text'] } },
  ...['reply', 'fail', 'crash'].map((name) => aTool(name)),
];

/** A real program as the connection `notes`, in the tool group `all`. */
const test = base.extend<{ notes: void }>({
  notes: [
    async ({ scenario }, use) => {
      const folder = mkdtempSync(join(tmpdir(), 'bc-'));
      const script = { tools, stderr: 'Listening on stdio\n' };
      writeFileSync(join(folder, 'script.json'), JSON.stringify(script));
      const program = join(import.meta.dirname, '../fixtures/servers/scripted-stdio.ts');
      const launch = { command: process.execPath, arguments: [program, folder] };
      await scenario.connect('notes', { ...launch, tools });
      await scenario.usableProfile('all', ['notes']);
      await use();
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
    { auto: true },
  ],
});

test('calls are charted, filtered and opened, and a server is read and stopped', async ({
  page,
  scenario,
}) => {
  const use = (tool: string, input = {}) =>
    scenario.owner('tools.call', { profiles: ['all'], name: `notes__${tool}`, arguments: input });
  await scenario.owner('connection.setPolicy', { connection: 'notes', logPayloads: true });
  await expect(use('crash')).rejects.toThrow();
  for (let n = 0; n < 52; n++) await use('echo', { text: `call ${n}` });
  await use('fail', { message: 'No such note.' });
  await expect(use('echo')).rejects.toThrow();

  await goTo(page, 'Activity');
  const rows = page.getByRole('table', { name: 'Calls' }).locator('tbody tr');
  await expect(rows).toHaveCount(50);
  await expect(page.getByRole('figure').filter({ hasText: 'Calls' })).toContainText('55');
  await expectAccessible(page);
  await screenshots(page, 'activity-calls');
  await page.getByRole('button', { name: 'Show older calls' }).click();
  await expect(rows).toHaveCount(55);
  await page.getByLabel('Outcome').selectOption('Error');
  await expect(rows).toHaveCount(1);
  await rows.getByRole('button', { name: 'fail' }).click();
  await expect(page.getByRole('region', { name: 'Arguments' })).toContainText('No such note.');
  await screenshots(page, 'activity-entry');
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Limits' }).click();
  await page.getByLabel('Days to keep calls').fill('0');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByLabel('Days to keep calls')).toHaveAccessibleDescription(/from 1 to 3650/);
  await page.getByLabel('Days to keep calls').fill('7');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Calls are kept for 7 days')).toBeVisible();

  await page.getByText('Servers', { exact: true }).click();
  await expect(page.getByRole('region', { name: 'Stderr' })).toContainText('Listening on stdio');
  await expect(page.getByRole('region', { name: 'Last failure' })).toContainText('server crashed');
  await expectAccessible(page);
  await screenshots(page, 'activity-servers');
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(page.getByText('No server is running')).toBeVisible();
});

test('the playground calls from a form, asks for approval, and shows results inertly', async ({
  page,
  scenario,
}) => {
  const overrides = [{ tool: 'echo', mode: 'always' as const }];
  await scenario.owner('connection.setPolicy', { connection: 'notes', overrides });
  await goTo(page, 'Activity');
  await page.getByRole('link', { name: 'Try a tool' }).click();
  const result = page.getByRole('region', { name: 'Result' });
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  async function choose(name: string) {
    await page.getByRole('combobox', { name: 'Tool', exact: true }).fill(name);
    await page.getByRole('option', { name }).click();
  }

  await choose('notes__echo');
  await page.getByRole('textbox', { name: 'text' }).fill('hello\nthere');
  await page.keyboard.press('Enter');
  await expect(page.getByText('This call waits for your approval')).toBeVisible();
  await press('Cancel');
  await expect(page.getByRole('alert')).toContainText('cancelled');
  await press('Call');
  await press('Deny');
  await expect(page.getByRole('alert')).toContainText(/denied/i);
  await press('Call');
  await expect(page.getByText('This call waits for your approval')).toBeVisible();
  await screenshots(page, 'activity-approval');
  await press('Allow');
  await expect(result).toContainText('{"text":"hello\\nthere"}');

  await choose('notes__reply');
  await page.getByText('JSON', { exact: true }).click();
  const content = [
    { type: 'text', text: MARKUP },
    { type: 'image', mimeType: 'image/png', data: PIXEL },
    { type: 'image', mimeType: 'image/svg+xml', data: 'PHN2Zy8+' },
  ];
  await page.getByLabel('Arguments as JSON').fill('{');
  await expect(page.getByRole('button', { name: 'Call', exact: true })).toBeDisabled();
  const reply = { result: { content, structuredContent: { found: 3 } } };
  await page.getByLabel('Arguments as JSON').fill(JSON.stringify(reply));
  await press('Call');
  await expect(result).toContainText(MARKUP);
  await expect(result).toContainText('"found": 3');
  await expect(result.locator('img')).toHaveJSProperty('naturalWidth', 1);
  await poll(page);
  await expectAccessible(page);
  await screenshots(page, 'activity-playground');
});

import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { numbered } from '#fixtures/full-team/names.ts';
import { PASSWORD } from '#fixtures/scenario.ts';
import { putFile } from '#fixtures/user-home.ts';
import { expectAccessible, goTo, screenshots } from './support/page.ts';
import { expect } from './support/test.ts';
import { test } from './support/user-home.ts';

const ROOT = join(import.meta.dirname, '..');
const FILESYSTEM = join(ROOT, 'node_modules/@modelcontextprotocol/server-filesystem/dist/index.js');
const SCRIPTED = join(ROOT, 'fixtures/servers/scripted-stdio.ts');
const KEY = 'planted-4f9a1c77d2';

const config = (mcpServers: object) => `${JSON.stringify({ mcpServers }, null, '\t')}\n`;

test.describe('after the first run', () => {
  test.use({ firstRun: true });

  test('from a key in plain text to a call through the gateway, and back', async ({
    page,
    userHome,
  }) => {
    test.slow();
    const letter = putFile(userHome, 'documents/letter.txt', 'Dear reader');
    const script = putFile(userHome, 'notes/script.json', '{}');
    const files = { command: process.execPath, args: [FILESYSTEM, dirname(letter)] };
    const notes = {
      command: process.execPath,
      args: [SCRIPTED, dirname(script)],
      env: { NOTES_API_KEY: KEY },
    };
    const cursor = putFile(userHome, '.cursor/mcp.json', config({ files, notes }));
    putFile(userHome, '.gemini/settings.json', config({ filesystem: files }));
    const original = readFileSync(cursor);

    const replies: Promise<string>[] = [];
    page.on('response', (response) => {
      if (response.request().method() === 'POST') replies.push(response.text().catch(() => ''));
    });
    const dialog = page.getByRole('dialog');
    const press = (name: string) => page.getByRole('button', { name, exact: true }).last().click();
    const row = (name: string) => dialog.getByRole('listitem', { name, exact: true });
    async function look(name: string) {
      await expectAccessible(page);
      await screenshots(page, `import-${name}`);
    }

    await page.getByLabel('Username').fill('owner');
    await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
    await page.getByLabel('Repeat password').fill(PASSWORD);
    await press('Get started');
    await expect(page.getByText('Cursor and Gemini CLI, with 1 key in plain text')).toBeVisible();
    await look('offer');

    await press('Import from hosts');
    await expect(dialog.getByRole('checkbox', { name: 'Cursor' })).toBeChecked();
    await look('sources');
    await press('Review');
    await expect(row('files')).toContainText('From Cursor, Gemini CLI (as filesystem)');
    await expect(row('notes')).toContainText('Goes to the vault: NOTES_API_KEY');
    await look('review');

    await press('Import 2 servers');
    await expect(row('files')).toContainText(/\d+ tools/, { timeout: 60_000 });
    await expect(row('notes')).toContainText(/\d+ tools/, { timeout: 60_000 });
    await press('Continue');
    await expect(dialog.getByLabel('Grant me Use')).not.toBeChecked();
    await dialog.getByLabel('Grant me Use').check();
    await look('profile');
    await press('Create tool group');

    await expect(row('Cursor').getByRole('checkbox', { name: 'Remove notes' })).toBeChecked();
    await look('connect');
    await press('Connect Cursor');
    await expect(row('Cursor')).toContainText('Restart Cursor');
    await look('connected');
    await press('Done');
    expect((await Promise.all(replies)).join()).not.toContain(KEY);

    const connected = readFileSync(cursor, 'utf8');
    expect(connected).not.toContain(KEY);
    const entries = Object.values<{ command: string }>(JSON.parse(connected).mcpServers);
    expect(entries).toHaveLength(1);
    const host = new Client({ name: 'host', version: '1' });
    await host.connect(new StdioClientTransport(entries[0]!));
    try {
      const read = await host.callTool({
        name: 'files__read_text_file',
        arguments: { path: letter },
      });
      expect(read.content).toMatchObject([{ text: 'Dear reader' }]);
      // The server has its key, which the gateway hides from the host.
      const seen = JSON.stringify(
        await host.callTool({ name: 'notes__environment', arguments: {} }),
      );
      expect(seen).toContain('NOTES_API_KEY');
      expect(seen).not.toContain(KEY);
    } finally {
      await host.close();
    }

    await goTo(page, 'Hosts');
    await page.getByRole('main').getByText('Cursor', { exact: true }).first().click();
    await press('Undo');
    await press('Disconnect');
    await expect(page.getByText('Disconnected', { exact: true })).toBeVisible();
    expect(readFileSync(cursor).equals(original)).toBe(true);
  });
});

test('the Import lane: a changed file, a value to fill in, and a retry', async ({
  page,
  userHome,
  server,
}) => {
  test.slow();
  // The page reads the hosts' files before this one exists, and must read them again.
  await goTo(page, 'Connections');
  await expect(page.getByRole('button', { name: /^Import/ })).toBeVisible();
  const wiki = { url: server.url, headers: { Authorization: 'Bearer ${env:WIKI_TOKEN}' } };
  const cursor = putFile(
    userHome,
    '.cursor/mcp.json',
    config({ wiki: { ...wiki, url: `${server.url}/old` } }),
  );
  server.script.bearer = 'not yet';
  const dialog = page.getByRole('dialog');
  const press = (name: string) => dialog.getByRole('button', { name, exact: true }).click();

  await page.getByRole('button', { name: 'Add connection' }).click();
  await dialog.getByRole('tab', { name: 'Import' }).click();
  await screenshots(page, 'import-lane');
  await press('Import from hosts');
  await expect(dialog.getByRole('checkbox', { name: 'Cursor' })).toBeChecked();
  const off = { command: process.execPath, args: ['tool@latest'], disabled: true };
  await dialog
    .getByLabel('Paste a config')
    .fill(config({ off, absent: { command: 'no-such-program' } }));
  await press('Review');
  await expect(dialog.getByText('"no-such-program" was not found on PATH')).toBeVisible();
  await expect(dialog.getByRole('checkbox', { name: 'off' })).not.toBeChecked();

  writeFileSync(cursor, config({ wiki }));
  await press('Import 1 server');
  await expect(dialog.getByRole('alert')).toContainText('has changed since the preview');
  await expect(dialog).not.toContainText('/old');
  await dialog.getByLabel('WIKI_TOKEN').fill(KEY);
  await expectAccessible(page);
  await screenshots(page, 'import-stale');
  await press('Import 1 server');

  await expect(dialog.getByText('Imported, but not reached')).toBeVisible({ timeout: 60_000 });
  await expectAccessible(page);
  await screenshots(page, 'import-tools');
  server.script.bearer = KEY;
  await press('Retry wiki');
  await expect(dialog.getByRole('listitem', { name: 'wiki' })).toContainText(/\d+ tools/);
});

test('with two dozen servers, what matters stays in view', async ({ page, userHome, server }) => {
  test.slow();
  const remote = (name: string) => [name, { url: `${server.url}?server=${name}` }];
  const servers = Object.fromEntries(numbered('remote', 23).map(remote));
  const broken = { command: process.execPath, args: [join(userHome, 'missing.js')] };
  const cursor = putFile(userHome, '.cursor/mcp.json', config({ broken, ...servers }));
  const dialog = page.getByRole('dialog');
  const button = (name: string) => dialog.getByRole('button', { name, exact: true });
  const tick = (name: string) => dialog.getByRole('checkbox', { name, exact: true });

  await goTo(page, 'Hosts');
  await page.getByRole('button', { name: 'Import servers' }).click();
  await button('Review').click();
  await tick('All 24 servers').uncheck();
  await expect(button('Continue')).toBeDisabled();
  await tick('All 24 servers').check();
  writeFileSync(cursor, config({ broken: { ...broken, cwd: userHome }, ...servers }));
  await button('Import 24 servers').click();
  await expect(dialog.getByRole('alert')).toBeInViewport();
  await button('Import 24 servers').click();

  await expect(dialog).toContainText('24 of 24 servers checked, of which 1 failed', {
    timeout: 60_000,
  });
  await expect(dialog.getByText('Cannot find module')).toBeHidden();
  await dialog.getByText('The program exited').click();
  await expect(dialog.getByText('Cannot find module')).toBeVisible();
  await button('Continue').click();

  await expect(dialog.getByLabel('Grant me Use')).toBeInViewport();
  await expect(tick('broken')).not.toBeChecked();
  await tick('remote-1').uncheck();
  await button('Create tool group').click();
  await expect(dialog.getByText('until you are granted Use')).toBeInViewport();
  await expect(dialog).toContainText('Removes 19 servers');
  await button('Back').click();
  await expect(tick('remote-1')).not.toBeChecked();
});

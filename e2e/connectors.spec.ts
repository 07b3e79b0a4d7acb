import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import type { Page } from '@playwright/test';
import { join } from 'shlex';
import { aManifest, aTool } from '#fixtures/manifests/builders.ts';
import { PASSWORD } from '#fixtures/scenario.ts';
import { modernServer } from '#fixtures/servers/modern.ts';
import { expectAccessible, goTo, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function openRegistration(page: Page) {
  await goTo(page, 'Connectors');
  await button(page, 'Register connector').click();
  return page.getByRole('dialog');
}

async function review(page: Page, manifest: object) {
  await page.getByLabel('Or paste it').fill(JSON.stringify(manifest));
  await button(page, 'Review').click();
}

test('the owner reviews a chosen file, approves, disables and removes it', async ({
  page,
  scenario,
}, { project }) => {
  test.skip(project.name === 'electron', 'The native picker cannot be driven from the page.');
  const dialog = await openRegistration(page);
  await expectAccessible(page);
  await screenshots(page, 'register');
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Choose a file…').click();
  await (await chooser).setFiles('fixtures/manifests/notes.json');
  await expect(dialog).toContainText('--notebook=‹setting notebook›');
  expect((await scenario.owner('definition.list', {})).definitions).toEqual([]);
  await expectAccessible(page);

  await button(page, 'Approve').click();
  await page.getByRole('switch', { name: 'Allow personal connections' }).click();
  await expect(page.getByLabel('Allow personal connections')).toBeChecked();
  await expectAccessible(page);
  await page.getByRole('switch', { name: 'Enabled' }).click();
  await expect(page.getByRole('list', { name: 'Connectors' })).toContainText('Disabled');
  await button(page, 'Remove').click();
  await button(page, 'Remove connector').click();
  await expect(page.getByText('No connectors yet')).toBeVisible();
});

test('a repeat says so, and an update is of the diff that was shown', async ({
  page,
  scenario,
}) => {
  await scenario.define(aManifest('notes'));
  const dialog = await openRegistration(page);
  await review(page, aManifest('notes'));
  await expect(dialog).toContainText('approved already, so nothing changes');
  await button(page, 'Back').click();
  await review(page, aManifest('notes', { arguments: ['--write'], tools: [aTool('erase')] }));
  const changes = page.getByRole('region', { name: 'Changes from the approved version' });
  await expect(changes).toContainText('--write');
  await expectAccessible(page);
  await screenshots(page, 'conflict');

  await scenario.define(aManifest('notes', { description: 'Changed meanwhile' }));
  await button(page, 'Update connector').click();
  await expect(changes).toContainText('Changed meanwhile');
  await button(page, 'Update connector').click();
  await expect(dialog).toBeHidden();
  await expect(page.getByRole('list', { name: 'Tools' })).toContainText('erase');
});

test('a command is captured once its words are confirmed', async ({ page }) => {
  const dialog = await openRegistration(page);
  const server = `${import.meta.dirname}/../fixtures/servers/sdk1-stdio.ts`;
  await page.getByText('From a command').click();
  await page.getByRole('textbox', { name: 'Command' }).fill(join([process.execPath, server]));
  await page.getByRole('textbox', { name: 'Key' }).fill('echoes');
  await button(page, 'Continue').click();
  await expect(dialog.getByRole('status')).toContainText(server);
  await expectAccessible(page);
  await screenshots(page, 'capture');
  await button(page, 'Start it and list its tools').click();
  await expect(dialog.getByRole('list', { name: 'Tools' })).toContainText('echo');
  await button(page, 'Approve').click();
  await expect(page.getByRole('list', { name: 'Connectors' })).toContainText('Program · 1 tool');
});

test('a URL is captured into the same review', async ({ page }) => {
  const serve = toNodeHandler(createMcpHandler(modernServer));
  await using server = createServer((request, response) => void serve(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const dialog = await openRegistration(page);
  await page.getByText('From a URL', { exact: true }).click();
  await page.getByLabel('Server URL').fill(`http://127.0.0.1:${port}/mcp`);
  const key = page.getByRole('textbox', { name: 'Key' });
  await key.fill('two words');
  await button(page, 'Find tools').click();
  await expect(key).toHaveAccessibleDescription(/must start with a letter/);
  await expect(key).toBeFocused();
  await key.fill('modern');
  await button(page, 'Find tools').click();
  await expect(dialog.getByRole('list', { name: 'Tools' })).toContainText('announce');
  await expect(button(page, 'Approve')).toBeEnabled();
});

test('another admin is told to ask the owner', async ({ scenario, pageOf }) => {
  await scenario.define(aManifest('notes'));
  await scenario.addMember('admin', 'admin', PASSWORD);
  const page = await pageOf('admin');
  await expect(await openRegistration(page)).toContainText('Ask owner');
  await expect(page.getByLabel('Or paste it')).toHaveCount(0);
  await expect(page.getByRole('switch')).toHaveCount(0);
  await page.keyboard.press('Escape');
  await expect(button(page, 'Connect it')).toBeVisible();
});

test('a connector in use leads to its connections, and is not removed', async ({
  page,
  scenario,
}) => {
  await scenario.connect('notes', {}, { name: 'journal' });
  await goTo(page, 'Connectors');
  await button(page, 'Remove').click();
  await expect(page.getByRole('dialog')).toContainText('First remove its 1 connection.');
  await expect(button(page, 'Remove connector')).toBeHidden();
  await screenshots(page, 'connector-in-use');
  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'journal' }).click();
  await expect(page.getByRole('heading', { name: 'journal' })).toBeVisible();
});

test('the inspector lists the problems of a dropped manifest by path', async ({ page }) => {
  await goTo(page, 'Inspector');
  await screenshots(page, 'inspector-empty');
  const tools = [aTool('echo', { description: 'Hidden\u202Etext' }), { name: 'bare' }];
  const text = JSON.stringify({ ...aManifest('broken', { command: 'relative' }), tools });
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([`\uFEFF${content}`], 'broken.json'));
    return transfer;
  }, text);
  await page.getByText('Drop a manifest here').dispatchEvent('drop', { dataTransfer });
  await expect(page.getByRole('alert')).toContainText('$.command');
  await expect(page.getByRole('alert')).toContainText('$.tools[1].inputSchema');
  await expect(page.getByRole('list', { name: 'Tools' })).toContainText('U+202E');
  await expectAccessible(page);
  await screenshots(page, 'inspector');
});

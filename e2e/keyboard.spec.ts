import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { join as commandLine } from 'shlex';
import { sendOverSocket } from '#electron/http/socket-client.ts';
import { PASSWORD } from '#fixtures/scenario.ts';
import { createClient } from '#shared/client.ts';
import { expect, test } from './support/test.ts';

const SERVER = join(
  import.meta.dirname,
  '../node_modules/@modelcontextprotocol/server-memory/dist/index.js',
);
const MOST_TABS = 60;

/** Never calls `focus`, so a control that Tab cannot reach fails the test. */
async function tabTo(target: Locator) {
  await expect(target).toBeEnabled();
  for (let presses = 0; presses < MOST_TABS; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) break;
    await target.page().keyboard.press('Tab');
  }
  await expect(target).toBeFocused();
}

async function pressOn(target: Locator, key = 'Enter') {
  await tabTo(target);
  await target.page().keyboard.press(key);
}

async function typeInto(target: Locator, text: string) {
  await tabTo(target);
  await target.page().keyboard.insertText(text);
}

async function runCommand(page: Page, words: string) {
  const palette = page.getByRole('dialog', { name: 'Command palette' });
  await page.keyboard.press('ControlOrMeta+k');
  await expect(palette.getByLabel('Search')).toBeFocused();
  await page.keyboard.insertText(words);
  await expect(palette.getByRole('button').first()).toContainText(words, { ignoreCase: true });
  await page.keyboard.press('Enter');
  await expect(palette).toBeHidden();
}

test.use({ firstRun: true, viewport: { width: 1024, height: 700 } });

test('from the first run to a paired device, by keyboard alone', async ({ page, service }) => {
  test.slow();
  const dialog = page.getByRole('dialog');
  const sections = page.getByRole('navigation', { name: 'Sections' });
  const hosts = sections.getByRole('link', { name: 'Hosts' });
  const button = (name: string) => dialog.getByRole('button', { name, exact: true });
  const field = (name: string) => dialog.getByRole('textbox', { name });

  await test.step('create the owner and a Brain', async () => {
    await typeInto(page.getByLabel('Username'), 'owner');
    await typeInto(page.getByLabel('Password', { exact: true }), PASSWORD);
    await typeInto(page.getByLabel('Repeat password'), PASSWORD);
    await page.keyboard.press('Enter');
    await expect(page.getByText('No connections yet')).toBeVisible();
    await expect(sections.getByRole('link').last()).toBeInViewport({ ratio: 1 });
  });

  await test.step('register a real server', async () => {
    await runCommand(page, 'Register connector');
    await pressOn(dialog.getByRole('radio', { checked: true }), 'ArrowRight');
    await typeInto(field('Command'), commandLine([process.execPath, SERVER]));
    await typeInto(field('Key'), 'memory');
    await page.keyboard.press('Enter');
    await pressOn(button('Start it and list its tools'));
    await pressOn(button('Approve'));
    await expect(dialog).toBeHidden();
  });

  await test.step('connect it', async () => {
    await pressOn(page.getByRole('button', { name: 'Connect it' }));
    await pressOn(button('Add connection'));
    await pressOn(page.getByRole('link', { name: 'Create a group' }));
  });

  await test.step('put it in a tool group, with Use', async () => {
    await pressOn(dialog.getByRole('checkbox', { name: 'Grant me Use' }), 'Space');
    await pressOn(button('Create'));
    await expect(dialog).toBeHidden();
    await expect(hosts).toContainText('Next step');
    await pressOn(page.getByRole('tab', { name: 'Overview' }), 'ArrowRight');
    await expect(page.getByText('read_graph').first()).toBeVisible();
  });

  await test.step('pair a device, which finds the tools', async () => {
    const stranger = createClient(sendOverSocket(service.socket, null));
    const { code, token } = await stranger('pairing.start', { name: 'script' });
    await runCommand(page, 'Pair a device');
    await typeInto(dialog.getByLabel('Pairing code'), code);
    await page.keyboard.press('Enter');
    await pressOn(button('Pair'));
    await expect(page.getByRole('region', { name: 'Active' })).toContainText('script');
    await expect(hosts).not.toContainText('Next step');

    const device = createClient(sendOverSocket(service.socket, token));
    const { id: operation } = await device('operation.open', { kind: 'context' });
    const { tools } = await device('tools.discover', { profile: 'memory', operation });
    expect(tools.map(({ name }) => name)).toContain('read_graph');
  });

  await test.step('reach a panel of Settings by its name', async () => {
    await runCommand(page, 'Vault');
    await expect(page.getByRole('heading', { level: 2 })).toHaveText('Vault');
  });
});

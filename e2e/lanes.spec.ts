import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Page } from '@playwright/test';
import { addRecipe, TOKEN_RECIPE } from '#fixtures/recipes.ts';
import { PASSWORD } from '#fixtures/scenario.ts';
import { ProtectedServer } from '#fixtures/servers/protected.ts';
import { answer, aTool, type Message } from '#fixtures/servers/script.ts';
import { expectAccessible, goTo, screenshots } from './support/page.ts';
import { test as base, expect } from './support/test.ts';

const KEY = 'planted-4f9a1c';
const tools = [aTool('search', 'Finds pages by their words.'), aTool('read', 'Returns one page.')];

/** An MCP server on loopback. Only its path `/open` needs no token. */
const test = base.extend<{ origin: string }>({
  origin: async ({}, use) => {
    async function serve(request: IncomingMessage, response: ServerResponse) {
      const admitted = request.url === '/open' || request.headers.authorization === `Bearer ${KEY}`;
      if (!admitted) return void response.writeHead(401).end();
      if (request.method !== 'POST') return void response.writeHead(405).end();
      const message = (await json(request)) as Message;
      if (message.id === undefined) return void response.writeHead(202).end();
      response.setHeader('content-type', 'application/json');
      const send = (sent: object) => void response.end(JSON.stringify(sent));
      answer({ tools }, message, { send, flood() {}, crash() {} });
    }
    const server = createServer((request, response) => void serve(request, response));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
    server.close().closeAllConnections();
  },
});

async function openDialog(page: Page) {
  await goTo(page, 'Connections');
  await page.getByRole('button', { name: 'Add connection' }).click();
  return page.getByRole('dialog');
}

test('the catalog adds on one click, or after a key', async ({
  page,
  service,
  scenario,
  origin,
}) => {
  addRecipe(service.home, 'handbook', `${origin}/open`, { name: 'Handbook' });
  addRecipe(service.home, 'ledger', `${origin}/mcp`, { name: 'Ledger', ...TOKEN_RECIPE });
  const dialog = await openDialog(page);
  await expect(dialog.getByRole('region', { name: 'Featured' })).toContainText('DeepWiki');
  await expect(dialog.getByRole('searchbox')).toBeFocused();
  await expectAccessible(page);
  await screenshots(page, 'catalog');
  await dialog.getByRole('searchbox').fill('no such thing');
  await expect(dialog).toContainText('Nothing in the catalog matches');
  await dialog.getByRole('searchbox').fill('handb');
  await dialog.getByRole('button', { name: 'Handbook' }).click();
  await expect(dialog).toBeHidden();
  await expect(page.getByRole('heading', { name: 'Handbook' })).toBeVisible();

  await openDialog(page);
  await dialog.getByRole('button', { name: 'Ledger' }).click();
  await expect(dialog).toContainText('never shown again');
  await dialog.getByLabel('Token').fill(KEY);
  await expectAccessible(page);
  await screenshots(page, 'catalog-key');
  await dialog.getByRole('button', { name: 'Add Ledger' }).click();
  await expect(page.getByRole('heading', { name: 'Ledger', exact: true })).toBeVisible();
  const { connections } = await scenario.owner('connection.list', {});
  const working = { toolCount: 2, health: { state: 'ok' } };
  expect(connections).toMatchObject([working, working]);
});

test('an OAuth recipe opens consent on the same click', async ({ page, service, scenario }) => {
  test.skip(!service.url, 'The desktop app opens the system browser.');
  const server = await ProtectedServer.start();
  try {
    addRecipe(service.home, 'ledger', server.url, { name: 'Ledger', auth: 'oauth' });
    const tile = (await openDialog(page)).getByRole('button', { name: 'Ledger' });
    const [popup] = await Promise.all([page.waitForEvent('popup'), tile.click()]);
    await popup.getByLabel('Subject').fill('owner');
    await popup.getByRole('button', { name: 'Continue' }).click();
    await expect(popup.getByText('You can close this window')).toBeVisible();
    await popup.close();
    await expect(page.getByText('Signed in', { exact: true })).toBeVisible();
    const added = await scenario.owner('connection.get', { connection: 'Ledger' });
    expect(added).toMatchObject({ driftCount: 0, health: { state: 'ok' } });
    expect(added.toolCount).toBeGreaterThan(0);
  } finally {
    await server.stop();
  }
});

test('a custom URL is previewed, then added', async ({ page, scenario, origin }) => {
  const dialog = await openDialog(page);
  const press = (name: string) => dialog.getByRole('button', { name }).click();
  const url = dialog.getByRole('textbox', { name: 'URL' });
  await dialog.getByRole('tab', { name: 'Custom URL' }).click();
  await expect(url).toBeVisible();
  await screenshots(page, 'custom-empty');
  await press('Try Context7');
  await expect(url).toHaveValue(/context7/);

  await dialog.getByRole('textbox', { name: 'Name' }).fill('Wiki');
  await url.fill(`${origin}/open`);
  await press('Find tools');
  await expect(dialog).toContainText('Found 2 tools');
  await url.fill(`${origin}/mcp`);
  await expect(dialog).not.toContainText('Found 2 tools');
  await expect(dialog.getByRole('button', { name: 'Add server' })).toBeDisabled();

  await press('Find tools');
  await press('Use a bearer token');
  await expect(dialog.getByLabel('Bearer token')).toBeVisible();
  await dialog.getByText('Headers', { exact: true }).click();
  await dialog.getByLabel('Name of header 1').fill('Authorization');
  await dialog.getByLabel('Value of header 1').fill(`Bearer ${KEY}`);
  await press('Add header');
  await press('Find tools');
  await expect(dialog).toContainText('is not a header name');
  await press('Remove header 2');
  await press('Find tools');
  await expect(dialog).toContainText('Found 2 tools');
  await expectAccessible(page);
  await screenshots(page, 'custom-found');
  await press('Add server');
  await expect(page.getByRole('heading', { name: 'Wiki' })).toBeVisible();
  const added = await scenario.owner('connection.get', { connection: 'Wiki' });
  expect(added).toMatchObject({ toolCount: 2, health: { state: 'ok' } });
});

test('the owner switches self-service off', async ({ page, scenario, pageOf }) => {
  await scenario.addMember('admin', 'admin', PASSWORD);
  await goTo(page, 'Settings');
  await page.getByText('What members may add').click();
  await page.getByRole('switch', { name: 'Let others add remote servers' }).click();
  await expect(page.getByRole('switch')).not.toBeChecked();
  await expectAccessible(page);
  await screenshots(page, 'policy');
  const dialog = await openDialog(await pageOf('admin'));
  await expect(dialog).toContainText('Self-service is off');
});

test.describe('with a locked vault', () => {
  test.use({ serviceEnv: { BRAINCAT_PASSPHRASE: '' } });

  test('a recipe that needs it says so', async ({ page, service, scenario, origin }) => {
    addRecipe(service.home, 'ledger', `${origin}/mcp`, { name: 'Ledger', auth: 'oauth' });
    const dialog = await openDialog(page);
    await dialog.getByRole('button', { name: 'Ledger' }).click();
    await expect(dialog).toContainText('The vault is locked');
    expect((await scenario.owner('definition.list', {})).definitions).toEqual([]);
  });
});

import type { Page } from '@playwright/test';
import { aManifest } from '#fixtures/manifests/builders.ts';
import { addRecipe, TOKEN_RECIPE } from '#fixtures/recipes.ts';
import { PASSWORD } from '#fixtures/scenario.ts';
import { ProtectedServer } from '#fixtures/servers/protected.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { expectAccessible, goTo, screenshots } from './support/page.ts';
import { test } from './support/server.ts';
import { expect } from './support/test.ts';

const KEY = 'planted-4f9a1c';
const tools = [aTool('search', 'Finds pages by their words.'), aTool('read', 'Returns one page.')];

test.beforeEach(({ server }) => {
  server.script.tools = tools;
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
  server,
}) => {
  addRecipe(service.home, 'handbook', server.url, { name: 'Handbook' });
  addRecipe(service.home, 'ledger', server.url, { name: 'Ledger', ...TOKEN_RECIPE });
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

  server.script.bearer = KEY;
  await openDialog(page);
  await dialog.getByRole('button', { name: 'Ledger' }).click();
  await expect(dialog).toContainText('never shown again');
  await dialog.getByLabel('Token').fill(KEY);
  await expectAccessible(page);
  await screenshots(page, 'catalog-key');
  await dialog.getByRole('button', { name: 'Add server' }).click();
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

test('a custom URL is previewed, then added', async ({ page, scenario, server }) => {
  const dialog = await openDialog(page);
  const press = (name: string) => dialog.getByRole('button', { name }).click();
  const url = dialog.getByRole('textbox', { name: 'URL' });
  await dialog.getByRole('tab', { name: 'Custom URL' }).click();
  await expect(url).toBeVisible();
  await screenshots(page, 'custom-empty');
  await press('Try Context7');
  await expect(url).toHaveValue(/context7/);

  const name = dialog.getByRole('textbox', { name: 'Name', exact: true });
  await name.clear();
  await url.fill(server.url);
  await press('Find tools');
  await expect(dialog).toContainText('Found 2 tools');
  server.script.bearer = KEY;
  await url.fill(`${server.url}/v2`);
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
  await expect(name).toBeFocused();
  await expect(name).toHaveAccessibleDescription(/must not be empty/);
  await name.fill('Wiki');
  await press('Add server');
  await expect(page.getByRole('heading', { name: 'Wiki' })).toBeVisible();
  const added = await scenario.owner('connection.get', { connection: 'Wiki' });
  expect(added).toMatchObject({ toolCount: 2, health: { state: 'ok' } });
});

test('Enter in the filter of a preview approves nothing', async ({ page, scenario, server }) => {
  server.script.tools = Array.from({ length: 30 }, (_, n) => aTool(`tool_${n}`));
  const dialog = await openDialog(page);
  await dialog.getByRole('tab', { name: 'Custom URL' }).click();
  const name = dialog.getByRole('textbox', { name: 'Name', exact: true });
  await name.fill('Too soon');
  await dialog.getByRole('textbox', { name: 'URL' }).fill(server.url);
  await dialog.getByRole('button', { name: 'Find tools' }).click();
  await dialog.getByLabel('Filter tools').press('Enter');

  await name.fill('Reviewed');
  await dialog.getByRole('button', { name: 'Add server' }).click();
  await expect(page.getByRole('heading', { name: 'Reviewed' })).toBeVisible();
  expect((await scenario.owner('connection.list', {})).connections).toHaveLength(1);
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

  test('a recipe that needs it says so', async ({ page, service, scenario, server }) => {
    addRecipe(service.home, 'ledger', server.url, { name: 'Ledger', auth: 'oauth' });
    const dialog = await openDialog(page);
    await dialog.getByRole('button', { name: 'Ledger' }).click();
    await expect(dialog).toContainText('The vault is locked');
    expect((await scenario.owner('definition.list', {})).definitions).toEqual([]);
  });
});

test('a registered connector asks for its credentials once it is added', async ({
  page,
  scenario,
  server,
}) => {
  server.script.bearer = KEY;
  const headers = { Authorization: { secret: 'TOKEN', prefix: 'Bearer ' } };
  await scenario.define(
    aManifest('ledger', { transport: 'streamable_http', url: server.url, headers, tools }),
  );
  const dialog = await openDialog(page);
  await dialog.getByRole('tab', { name: 'Registered connector' }).click();
  await dialog.getByRole('button', { name: 'ledger' }).click();
  await dialog.getByRole('button', { name: 'Add connection' }).click();
  const enter = dialog.getByRole('button', { name: 'Enter credentials' });
  await expect(enter).toBeVisible();
  await screenshots(page, 'added-credentials');
  await enter.click();
  await dialog.getByLabel('TOKEN').fill(KEY);
  await page.keyboard.press('Enter');
  await expect(dialog.filter({ hasText: 'is added' })).toContainText('Healthy');
  await expect(enter).toBeHidden();
});

import { anEntry, TestRegistry } from '#fixtures/registry.ts';
import { ProtectedServer } from '#fixtures/servers/protected.ts';
import { expectAccessible, goTo, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

const headers = [{ name: 'X-Api-Key', description: 'From your account page.', isRequired: true }];
const remotes = [{ type: 'streamable-http', url: 'http://127.0.0.1:2/mcp', headers }];
const packages = [{ registryType: 'npm', identifier: 'notion-files', version: '1.2.3' }];

test('community search: unavailable, set up, searched and installed from', async ({ page }) => {
  await using registry = await TestRegistry.start([
    anEntry('io.github.fan/notion-export', undefined, { remotes }),
    anEntry('io.github.fan/notion-files', undefined, { remotes: [], packages }),
    anEntry('example.notion/mcp', 'https://mcp.notion.example/mcp'),
  ]);
  registry.publish(anEntry('io.github.fan/notion-old'), 'deprecated');
  const dialog = page.getByRole('dialog');
  const community = dialog.getByRole('region', { name: 'From the community registry' });
  const click = (name: string) => dialog.getByRole('button', { name }).click();
  async function search() {
    await goTo(page, 'Connections');
    await page.getByRole('button', { name: 'Add connection' }).click();
    await dialog.getByRole('searchbox').fill('noti');
  }

  await search();
  await expect(community).toContainText('Community search is unavailable');
  await expect(dialog.getByRole('region', { name: 'In the catalog' })).toContainText('Notion');
  await screenshots(page, 'registry-down');
  await page.reload();

  await goTo(page, 'Settings');
  await page.getByRole('link', { name: 'Community search' }).click();
  await page.getByRole('button', { name: 'Edit' }).click();
  const address = dialog.getByLabel('Registry address');
  await address.fill('not an address');
  await click('Save');
  await expect(address).toHaveAccessibleDescription(/must be a full address/);
  await expectAccessible(page);
  await address.fill(registry.url);
  await click('Save');
  await expect(dialog).toBeHidden();
  await screenshots(page, 'registry-settings');
  expect(registry.requests).toEqual([]);

  await search();
  await expect(community.getByRole('button')).toHaveText([
    /Verified: notion\.example/,
    /notion-export/,
    /notion-files/,
    /Deprecated/,
  ]);
  await expectAccessible(page);
  await screenshots(page, 'registry-results');

  await click('notion-files');
  await click('Review a draft manifest');
  await expect(dialog.getByRole('button', { name: 'Approve' })).toBeEnabled();
  await expect(dialog).toContainText('notion-files@1.2.3');
  await screenshots(page, 'registry-draft');
  await click('Edit the draft');
  const draft = dialog.getByLabel('Draft manifest');
  await draft.fill((await draft.inputValue()).replace('files@1.2.3', 'files@1.2.4'));
  await expect(dialog.getByRole('button', { name: 'Approve' })).toBeHidden();
  await screenshots(page, 'registry-draft-edit');
  await click('Review');
  await expect(dialog.getByRole('region', { name: 'What it runs' })).toContainText('files@1.2.4');
  await click('Back');
  await click('Back');

  registry.publish(
    anEntry('io.github.fan/notion-export', undefined, { remotes, version: '2.0.0' }),
  );
  await click('notion-export');
  await expect(dialog).toContainText('has changed in the registry');
  await click('Back');
  await click('notion-export');
  await dialog.getByLabel('X-Api-Key').fill('planted-4f9a1c');
  await expectAccessible(page);
  await screenshots(page, 'registry-install');
  await click('Add server');
  await expect(dialog).toBeHidden();
  await expect(page.getByRole('heading', { name: 'notion-export' })).toBeVisible();
});

test('an install with OAuth opens consent on the same click', async ({
  page,
  scenario,
  service,
}) => {
  test.skip(!service.url, 'The desktop app opens the system browser.');
  const server = await ProtectedServer.start();
  try {
    await using registry = await TestRegistry.start([anEntry('com.acme/handbook', server.url)]);
    await scenario.owner('registry.configure', { url: registry.url });
    const dialog = page.getByRole('dialog');
    await goTo(page, 'Connections');
    await page.getByRole('button', { name: 'Add connection' }).click();
    await dialog.getByRole('searchbox').fill('handbook');
    await dialog.getByRole('button', { name: 'handbook' }).click();
    await dialog.getByLabel('Sign in with OAuth').check();
    const add = dialog.getByRole('button', { name: 'Add server' });
    const [popup] = await Promise.all([page.waitForEvent('popup'), add.click()]);
    await popup.getByLabel('Subject').fill('owner');
    await popup.getByRole('button', { name: 'Continue' }).click();
    await expect(popup.getByText('You can close this window')).toBeVisible();
    await popup.close();
    await expect(page.getByText('Signed in', { exact: true })).toBeVisible();
    const { toolCount } = await scenario.owner('connection.get', { connection: 'handbook' });
    expect(toolCount).toBeGreaterThan(0);
  } finally {
    await server.stop();
  }
});

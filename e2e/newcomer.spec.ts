import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { sendOverSocket } from '#electron/http/socket-client.ts';
import { NO_REGISTRY } from '#fixtures/no-registry.ts';
import { PASSWORD } from '#fixtures/scenario.ts';
import { createClient } from '#shared/client.ts';
import type { Descriptor, DiscoveryPage } from '#shared/contract/discovery.ts';
import type { Manifest } from '#shared/manifest.ts';
import { expectAccessible, goTo, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

const ROOT = join(import.meta.dirname, '..');
const SERVER = join(ROOT, 'node_modules/@modelcontextprotocol/server-filesystem/dist/index.js');

async function captureFilesystem(home: string, folder: string) {
  mkdirSync(folder, { recursive: true });
  const words = [
    'manifest',
    'capture',
    '--key',
    'filesystem',
    '--',
    process.execPath,
    SERVER,
    folder,
  ];
  const env = { ...process.env, BRAINCAT_HOME: home, BRAINCAT_REGISTRY_URL: NO_REGISTRY };
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [join(ROOT, 'out/main/cli.js'), ...words],
    { env },
  );
  const file = join(folder, 'filesystem.json');
  writeFileSync(file, stdout);
  return { file, manifest: JSON.parse(stdout) as Manifest };
}

test.use({ firstRun: true });

test('from the first run to a paired device that pages through real tools', async ({
  page,
  service,
}) => {
  test.skip(!service.url, 'Playwright cannot drive the native file picker.');
  test.slow();
  const dialog = page.getByRole('dialog');
  const press = (name: string) => page.getByRole('button', { name, exact: true }).last().click();

  await test.step('create the owner and a Brain', async () => {
    await page.getByLabel('Username').fill('owner');
    await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
    await page.getByLabel('Repeat password').fill(PASSWORD);
    await press('Get started');
    await expect(page.getByText('No connections yet')).toBeVisible();
  });

  const { file, manifest } = await captureFilesystem(
    service.home,
    test.info().outputPath('documents'),
  );
  expect(manifest.tools.map(({ name }) => name)).toContain('read_text_file');

  await test.step('register the connector with the file picker', async () => {
    await goTo(page, 'Connectors');
    await press('Register connector');
    const chooser = page.waitForEvent('filechooser');
    await press('Choose a file…');
    await (await chooser).setFiles(file);
    await dialog.getByRole('button', { name: /^Approve/ }).click();
    await expect(dialog).toHaveCount(0);
  });

  async function connect(name: string) {
    await press('Add connection');
    await dialog.getByRole('tab', { name: 'Registered connector' }).click();
    await dialog.getByRole('button', { name: /filesystem/ }).click();
    await dialog.getByRole('textbox', { name: 'Name' }).fill(name);
    await dialog.getByRole('button', { name: 'Add connection' }).click();
  }

  await test.step('connect it twice, which makes more than a page of tools', async () => {
    await goTo(page, 'Connections');
    await connect('Archive');
    await press('Done');
    await connect('Documents');
    await dialog.getByRole('link', { name: 'Configure profile & test' }).click();
  });

  await test.step('put both in a tool group, with Use', async () => {
    await expect(dialog.getByRole('checkbox', { name: 'Documents' })).toBeChecked();
    await dialog.getByRole('checkbox', { name: 'Archive' }).check();
    await dialog.getByRole('textbox', { name: 'Name' }).fill('Files');
    await dialog.getByRole('checkbox', { name: 'Grant me Use' }).check();
    await press('Create');
    await page.getByRole('tab', { name: 'Inspect cached tools' }).click();
    await expect(page.getByText(`1–20 of ${manifest.tools.length * 2} tools`)).toBeVisible();
    await screenshots(page, 'newcomer-tools');
    await expectAccessible(page);
  });

  const { code, token } = await createClient(sendOverSocket(service.socket, null))(
    'pairing.start',
    { name: 'script' },
  );

  await test.step('pair a device', async () => {
    await goTo(page, 'Devices');
    await press('Pair device');
    await page.getByLabel('Pairing code').fill(code);
    await press('Continue');
    await page.getByLabel('May reach').selectOption('Only Files');
    await press('Pair');
    await expect(page.getByText('Only Files, in Main')).toBeVisible();
  });

  await test.step('page through the tools over the socket', async () => {
    const device = createClient(sendOverSocket(service.socket, token));
    const { id: operation } = await device('operation.open', { brain: 'Main', kind: 'context' });
    const found: Descriptor[] = [];
    for (let offset: number | null = 0; offset !== null;) {
      const reply: DiscoveryPage = await device('tools.discover', {
        brain: 'Main',
        profile: 'Files',
        operation,
        offset,
      });
      expect(reply.tools.length).toBeLessThanOrEqual(20);
      found.push(...reply.tools);
      offset = reply.nextOffset;
    }
    expect(found).toHaveLength(manifest.tools.length * 2);
    for (const name of ['Archive', 'Documents']) {
      const connection = { id: expect.any(String), name };
      for (const tool of manifest.tools) expect(found).toContainEqual({ ...tool, connection });
    }
  });
});

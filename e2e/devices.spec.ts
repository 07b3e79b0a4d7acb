import { execFileSync } from 'node:child_process';
import { sendOverSocket } from '#electron/http/socket-client.ts';
import { createClient } from '#shared/client.ts';
import { expectAccessible, goTo, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

test('a new device’s example works as pasted, until it is revoked', async ({ page, scenario }) => {
  test.skip(process.platform === 'win32', 'The example is for a POSIX shell.');
  const profile = `it's "$HOME"`;
  await scenario.connect('notes');
  const { id } = await scenario.usableProfile(profile, ['notes']);
  await goTo(page, 'Devices');
  await expect(page.getByText('No devices yet')).toBeVisible();
  await expectAccessible(page);
  await screenshots(page, 'devices-empty');

  await page.getByRole('button', { name: 'Create device' }).click();
  await page.getByLabel('Name').fill('script');
  await page.getByLabel('May reach').selectOption(`Only ${profile}`);
  await page.getByRole('button', { name: 'Create', exact: true }).click();
  const blocks = page.getByRole('dialog').locator('pre');
  await expect(blocks).toHaveCount(3);
  const [token, command, example] = await blocks.allTextContents();
  expect(command).toMatch(new RegExp(`^braincat mcp --brain \\S+ --profile ${id}$`));
  const runExample = () => JSON.parse(execFileSync('sh', ['-c', example!], { encoding: 'utf8' }));
  expect(runExample()).toMatchObject({ total: 1, tools: [{ name: 'echo' }] });
  await expectAccessible(page);
  await screenshots(page, 'devices-token');

  await page.getByRole('button', { name: 'Done' }).click();
  await expect(page.getByText(`Only ${profile}, in main`)).toBeVisible();
  expect(await page.content()).not.toContain(token);

  await scenario.owner('device.create', { name: 'laptop' });
  await page.getByRole('button', { name: 'Revoke script' }).click();
  await page.getByRole('button', { name: 'Revoke', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Revoked' })).toContainText('script');
  expect(runExample().error.code).toBe('unauthenticated');
  await expectAccessible(page);
  await screenshots(page, 'devices-full');
});

test('pairing shows who asks before anything is approved', async ({ page, service }) => {
  const program = createClient(sendOverSocket(service.socket, null));
  const { code, token } = await program('pairing.start', { name: 'editor' });
  await goTo(page, 'Devices');
  await page.getByRole('button', { name: 'Pair device' }).click();
  await page.getByLabel('Pairing code').fill('AAAA-AAAA');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('No device is waiting');

  await page.getByLabel('Pairing code').fill(code.toLowerCase());
  await page.keyboard.press('Enter');
  await expect(page.getByText('“editor” asks to use tools as owner')).toBeVisible();
  expect(await program('pairing.check', { token })).toEqual({ state: 'pending' });
  await expectAccessible(page);
  await screenshots(page, 'devices-pair');

  await page.getByLabel('May reach').selectOption('Only my personal connections');
  await page.getByRole('button', { name: 'Pair', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Active' })).toContainText('Only personal');
  expect(await program('pairing.check', { token })).toEqual({ state: 'approved' });
});

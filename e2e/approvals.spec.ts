import { sendOverSocket } from '#electron/http/socket-client.ts';
import { SERVER } from '#fixtures/connect.ts';
import { createClient } from '#shared/client.ts';
import { expectAccessible, goTo, poll, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

const SERVER_SOURCE = `require('readline').createInterface(process.stdin).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } },
    'tools/list': { tools: [TOOL] },
    'tools/call': { content: [{ type: 'text', text: JSON.stringify(params?.arguments) }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: 'unknown' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
})`;

test('a person decides calls, pauses them, and asks the doctor', async ({
  page,
  scenario,
  service,
}) => {
  const tool = { name: 'send', description: 'Sends a note', inputSchema: { type: 'object' } };
  const source = SERVER_SOURCE.replace('TOOL', JSON.stringify(tool)).replaceAll('\n', ' ');
  await scenario.connect('server', {
    command: process.execPath,
    arguments: ['-e', source],
    tools: [tool],
  });
  await scenario.owner('connection.setPolicy', { ...SERVER, default: 'always' });
  await scenario.usableProfile('all', ['server']);
  const { token } = await scenario.owner('device.create', { name: 'laptop' });
  const device = createClient(sendOverSocket(service.socket, token));
  const { id: operation } = await device('operation.open', { kind: 'tool' });
  const waiting = async () => (await scenario.owner('approval.list', {})).approvals;

  const answers: Promise<unknown>[] = [];
  for (const text of ['<b>first</b>\u202e', 'second', 'third', 'fourth']) {
    const request = { profiles: ['all'], operation, name: 'server__send', arguments: { text } };
    answers.push(device('tools.call', request).catch(() => 'refused'));
    await expect.poll(waiting).toHaveLength(answers.length);
  }

  await goTo(page, 'Approvals');
  const details = page.getByRole('region', { name: 'Details' });
  const allow = details.getByRole('button', { name: 'Allow' });
  await expect(page.getByRole('link', { name: 'Approvals 4 waiting' })).toBeVisible();
  await expect(details).toContainText('"text": "<b>first</b>U+202E"');
  await expect(details).toContainText('laptop');
  await expect(details.getByRole('timer')).toHaveText(/^[345]:\d\d left$/);
  await expect(allow).toBeEnabled();
  await expectAccessible(page);
  await screenshots(page, 'approvals');

  await test.step('a call that ends is not swapped for the next', async () => {
    await scenario.owner('approval.decide', { id: (await waiting())[0]!.id, allow: false });
    await poll(page);
    await expect(details).toContainText('That call is no longer waiting');
    await expect(allow).toHaveCount(0);
    await details.getByRole('link', { name: 'Show the next call' }).click();
  });

  await test.step('a key that is held down decides one call', async () => {
    await expect(allow).toBeEnabled();
    await page.keyboard.down('ControlOrMeta');
    await page.keyboard.down('Enter');
    expect(JSON.stringify(await answers[1])).toContain('second');
    await expect(details).toContainText('third');
    await expect(allow).toBeEnabled();
    await page.keyboard.down('Enter');
    await page.keyboard.press('Backspace');
    await page.keyboard.up('Enter');
    await page.keyboard.up('ControlOrMeta');
    expect(await answers[2]).toBe('refused');
  });

  await page.getByRole('switch', { name: 'Pause all calls' }).click();
  expect(await answers[3]).toBe('refused');
  await expect(page.getByText('No call is waiting')).toBeVisible();

  await scenario.connect('gone', { command: '/no/such/program' });
  await goTo(page, 'Settings');
  await page.getByRole('link', { name: 'Doctor' }).click();
  await expect(page.getByText('All calls are paused')).toBeVisible();
  await expect(details).toContainText('/no/such/program does not exist');
  await expect(details).toContainText('owner paused all calls');
  await expectAccessible(page);
  await screenshots(page, 'doctor');

  await page.getByRole('button', { name: 'Resume calls' }).click();
  await expect(page.getByText('All calls are paused')).toBeHidden();
  await page.getByRole('button', { name: 'Check again' }).click();
  await expect(details).toContainText('Not paused');
});

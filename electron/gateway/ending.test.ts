import { request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { socketPath } from '#electron/folder/paths.ts';
import { listenOnSocket } from '#electron/http/socket.ts';
import { aGateway, echoed, waitingApproval } from '#fixtures/calls.ts';
import { SERVER } from '#fixtures/connect.ts';
import { refused } from '#fixtures/installation.ts';

const ECHO = { profiles: ['all'], name: 'server__echo' };

async function aGatewayThatAsks() {
  const gateway = await aGateway();
  const overrides = [{ tool: 'echo', mode: 'always' as const }];
  await gateway.app.owner('connection.setPolicy', { ...SERVER, overrides });
  return gateway;
}

test('hanging up on /v1 withdraws the approval', async () => {
  const { app, device, server } = await aGatewayThatAsks();
  const socket = socketPath(app.home);
  const listener = await listenOnSocket(app.service.dispatch, socket);
  onTestFinished(() => listener.close());
  const { id: operation } = await device.call('operation.open', { kind: 'tool' });
  const headers = { authorization: `Bearer ${device.token}` };
  const sent = request({ socketPath: socket, method: 'POST', path: '/v1/tools.call', headers });
  sent.on('error', () => {}).end(JSON.stringify({ ...ECHO, operation }));
  await waitingApproval(app);
  sent.destroy();
  await expect.poll(async () => (await app.owner('approval.list', {})).approvals).toEqual([]);
  expect(server.calls()).toEqual([]);
});

test("a person cancels their own call, and not another's or a device's", async () => {
  const { app, call } = await aGatewayThatAsks();
  const admin = await app.addMember('admin', 'admin');
  const own = refused('unreachable', app.owner('tools.call', ECHO));
  const ofDevice = call(ECHO.name);
  await waitingApproval(app, 2);
  await admin('activity.cancel', { name: ECHO.name });
  await app.owner('activity.cancel', { name: 'server__reply' });
  await waitingApproval(app, 2);
  await app.owner('activity.cancel', { name: ECHO.name });
  expect((await own).message).toContain('cancelled');
  await app.owner('approval.decide', { id: (await waitingApproval(app)).id, allow: true });
  expect(await ofDevice).toEqual(echoed());
});

test('a call that waits for approval does not follow its connection to another target', async () => {
  const { app, call, server } = await aGatewayThatAsks();
  const answer = call(ECHO.name);
  await waitingApproval(app);
  await app.owner('connection.update', { ...SERVER, target: `${server.url}/v2` });
  await refused('stale', answer);
  expect(server.calls()).toEqual([]);
});

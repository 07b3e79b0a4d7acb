import { expect, onTestFinished, test, vi } from 'vitest';
import { aGateway, echoed, waitingApproval } from '#fixtures/calls.ts';
import { filesHolding, SERVER } from '#fixtures/connect.ts';
import { refused } from '#fixtures/installation.ts';
import { rights } from '#fixtures/scenario.ts';
import { LIMITS } from '#shared/limits.ts';

const ECHO = 'server__echo';

async function asking(mode: 'always' | 'session' = 'always') {
  const gateway = await aGateway();
  const { app } = gateway;
  await app.owner('connection.setPolicy', { ...SERVER, default: mode });
  const decide = async (allow: boolean, count = 1) =>
    app.owner('approval.decide', { id: (await waitingApproval(app, count)).id, allow });
  return { ...gateway, decide };
}

test('a call waits for its own person, whose decision is audited without arguments', async () => {
  const { app, call, server, decide } = await asking();
  const admin = await app.addMember('admin', 'admin');
  const kinds: string[] = [];
  app.service.onChange((kind) => kinds.push(kind));
  const input = { text: 'private-argument' };
  const answer = call(ECHO, input);
  const approval = await waitingApproval(app);
  expect(approval).toMatchObject({ actor: 'owner', device: { name: 'laptop' }, tool: 'echo' });
  expect([approval.arguments, kinds, server.entries()]).toEqual([input, ['approvals'], []]);
  expect((await admin('approval.list', {})).approvals).toEqual([]);
  await refused('not_found', admin('approval.decide', { id: approval.id, allow: true }));
  await decide(true);
  expect(await answer).toEqual(echoed(input));

  const second = call(ECHO, input);
  await decide(false);
  await refused('forbidden', second);
  expect(server.calls()).toHaveLength(1);
  const { entries } = await app.owner('audit.list', { action: 'approval' });
  expect(entries.map(({ action }) => action)).toEqual(['approval.deny', 'approval.allow']);
  await app.close();
  expect(filesHolding(app.home, input.text)).toEqual([]);
});

test('once a session covers one tool in one session, and overrides come first', async () => {
  const { app, call, decide } = await asking('session');
  const host = { channel: { session: {} } };
  const together = [call(ECHO, {}, host), call(ECHO, {}, host)];
  await decide(true, 2);
  expect(await Promise.all([...together, call(ECHO, {}, host)])).toEqual(Array(3).fill(echoed()));
  void call(ECHO, {}, { channel: { session: {} } });
  void call('server__progress', {}, host);
  await waitingApproval(app, 2);

  const overrides = [
    { tool: 'echo', mode: 'always' as const },
    { tool: 'reply', mode: 'never' as const },
  ];
  await app.owner('connection.setPolicy', { ...SERVER, overrides });
  expect(await call('server__reply', { result: {} }, host)).toEqual({ result: {} });
  void call(ECHO, {}, host);
  await waitingApproval(app, 3);
});

test('growing progress keeps the host waiting, until five minutes deny the call', async () => {
  const { app, call } = await asking();
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const steps: number[] = [];
  const answer = call(
    ECHO,
    {},
    { channel: { onProgress: ({ progress }) => steps.push(progress) } },
  );
  vi.advanceTimersByTime(10_000);
  expect(steps).toEqual([0, 2 ** -20, 2 ** -19]);
  app.advance(5 * 60_000);
  vi.advanceTimersByTime(5000);
  expect((await refused('forbidden', answer)).message).toContain('five minutes');
});

test.each(['cancelling', 'revoking Use', 'a lapse', 'revoking the device', 'pausing'] as const)(
  '%s stops a call that waits',
  async (cause) => {
    const { app, call, device, server } = await asking();
    const stop = new AbortController();
    const answer = call(ECHO, {}, { channel: { signal: stop.signal } });
    const { id } = await waitingApproval(app);
    const subject = { kind: 'user', name: 'owner' } as const;
    const expiresAt = new Date(app.now + 1000).toISOString();
    const lapsing = { profile: 'all', subject, rights: rights('use'), expiresAt };
    const [code, act] = (
      {
        cancelling: ['unreachable', async () => stop.abort()],
        'revoking Use': ['forbidden', () => app.grant('all', 'owner')],
        'a lapse': ['forbidden', () => app.owner('grant.set', lapsing)],
        'revoking the device': [
          'unauthenticated',
          () => app.owner('device.revoke', { device: device.id }),
        ],
        pausing: ['forbidden', () => app.owner('calls.pause', { paused: true })],
      } as const
    )[cause];
    await act();
    await refused(code, answer);
    await refused('not_found', app.owner('approval.decide', { id, allow: true }));
    expect(server.entries()).toEqual([]);
  },
);

test('one account cannot pile up approvals', async () => {
  const { app, call } = await asking();
  const most = LIMITS.pendingApprovalsPerAccount;
  for (let made = 0; made < most; made++) void call(ECHO);
  await refused('capacity', call(ECHO));
  expect((await app.owner('calls.state', {})).pendingApprovals).toBe(most);
});

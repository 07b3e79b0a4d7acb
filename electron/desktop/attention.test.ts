import { expect, onTestFinished, test } from 'vitest';
import { aGateway, aHost, waitingApproval } from '#fixtures/calls.ts';
import { SERVER } from '#fixtures/connect.ts';
import { PASSWORD } from '#fixtures/scenario.ts';
import { createClient } from '#shared/client.ts';
import { Attention, type Note, noteFor, type Standing } from './attention.ts';
import { trayView } from './tray-view.ts';
import { windowSession } from './window-session.ts';

async function aTray() {
  const gateway = await aGateway();
  const { app } = gateway;
  await app.owner('connection.setPolicy', { ...SERVER, default: 'always' });
  const window = createClient(windowSession(app.service, app.home));
  const shown: (Standing | null)[] = [];
  const notes = new Set<Note>();
  const attention = new Attention(window, {
    show: (standing) => shown.push(standing),
    notify(note) {
      notes.add(note);
      return () => notes.delete(note);
    },
  });
  app.service.onChange(() => attention.nudge());
  onTestFinished(() => attention.close());
  const signIn = (username: string) => window('session.signIn', { username, password: PASSWORD });
  return { ...gateway, window, signIn, attention, shown, notes };
}

test('each approval is announced once, and withdrawn when it is decided or its person leaves', async () => {
  const { app, call, window, signIn, attention, shown, notes } = await aTray();
  await signIn('owner');
  void call('server__echo', { n: 1 });
  const { id } = await waitingApproval(app);
  void call('server__echo', { n: 2 });
  await expect.poll(() => shown.at(-1)).toEqual({ waiting: 2, paused: false, mayPause: true });
  const updates = shown.length;
  await attention.refresh();
  expect([notes.size, shown.length]).toEqual([2, updates]);

  await app.owner('approval.decide', { id, allow: false });
  await expect
    .poll(() => [...notes].map(({ body }) => body))
    .toEqual(['owner on laptop calls echo of server\n{"n":2}']);
  await window('session.signOut', {});
  await expect.poll(() => [notes.size, shown.at(-1)]).toEqual([0, null]);
});

test("a member is told of their own approvals, not another's, and of a pause", async () => {
  const { app, call, signIn, attention, shown, notes } = await aTray();
  await app.addMember('reader', 'reader', PASSWORD);
  await app.grant('all', 'reader', 'use');
  await signIn('reader');
  void call('server__echo');
  await waitingApproval(app);
  await attention.refresh();
  expect([notes.size, shown.at(-1)?.waiting]).toEqual([0, 0]);

  void (await aHost(app, 'reader')).call('server__echo');
  await expect.poll(() => notes.size).toBe(1);
  await app.owner('calls.pause', { paused: true });
  await expect.poll(() => shown.at(-1)).toEqual({ waiting: 0, paused: true, mayPause: false });
});

test('a notification holds no markup, nothing invisible, and all of the arguments or none', async () => {
  const { app, call } = await aTray();
  void call('server__echo', { text: '<b>\u202e' });
  const approval = await waitingApproval(app);
  expect(noteFor(approval).body).toContain(String.raw`{"text":"\u003cb\u003e\u202e"}`);
  const long = noteFor({ ...approval, arguments: { text: 'x'.repeat(200) } });
  expect(long.body).toMatch(/server\nOpen the inbox to read its arguments\.$/);
});

test.each<[Standing | null, string, string, string, boolean]>([
  [null, 'idle', 'Sign in to see approvals', 'Pause All Calls', false],
  [
    { waiting: 0, paused: false, mayPause: false },
    'idle',
    'No approvals waiting',
    'Pause All Calls',
    false,
  ],
  [
    { waiting: 2, paused: false, mayPause: true },
    'waiting',
    '2 approvals waiting',
    'Pause All Calls',
    true,
  ],
  [
    { waiting: 0, paused: true, mayPause: true },
    'paused',
    'All calls are paused',
    'Resume Calls',
    true,
  ],
])('the tray shows %j', (standing, icon, status, label, enabled) => {
  const asked: boolean[] = [];
  const actions = {
    open() {},
    openInbox() {},
    quit() {},
    setPaused: (to: boolean) => asked.push(to),
  };
  const view = trayView(standing, actions);
  const pause = view.menu.find((item) => item.label === label)!;
  (pause.click as () => void)();
  expect([view.icon, view.status, pause.enabled, asked]).toEqual([
    icon,
    status,
    enabled,
    [!standing?.paused],
  ]);
});

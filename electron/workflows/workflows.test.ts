import { expect, test } from 'vitest';
import { aGateway, waitingApproval } from '#fixtures/calls.ts';
import { filesHolding, SERVER } from '#fixtures/connect.ts';
import { type Installation, refused } from '#fixtures/installation.ts';
import { rights } from '#fixtures/scenario.ts';
import { aStep, FLOW, grantVersion, publishFlow } from '#fixtures/workflows.ts';
import { LIMITS } from '#shared/limits.ts';

const MINUTE = 60_000;
const runs = async (app: Installation) => (await app.owner('workflow.runs', FLOW)).runs;
const run = (app: Installation) => app.owner('workflow.run', FLOW);

async function published(...steps: ReturnType<typeof aStep>[]) {
  const gateway = await aGateway();
  await publishFlow(gateway.app, { steps });
  return gateway;
}

test('steps pass results on, as a principal of their own, and nothing of them is stored', async () => {
  const { app, call } = await aGateway();
  const result = { content: [], structuredContent: { found: ['{{inputs.word}}'] } };
  await publishFlow(app, {
    inputs: [{ name: 'word' }, { name: 'count', type: 'number', default: 2 }],
    steps: [
      aStep('a', 'reply', { result }),
      aStep('b', 'echo', { got: '{{steps.a.data.found[0]}}', n: '{{inputs.count}}' }),
    ],
  });
  await call('server__echo');
  await app.grant('all', 'owner');
  await refused('invalid', run(app));
  await refused('invalid', app.owner('workflow.run', { ...FLOW, inputs: { word: 1 } }));
  const word = 'private {{inputs.count}}';
  const { state, steps } = await app.owner('workflow.run', { ...FLOW, inputs: { word } });
  expect([state, steps[1]?.output?.text]).toEqual([
    'succeeded',
    JSON.stringify({ got: word, n: 2 }),
  ]);
  const { servers } = await app.owner('activity.servers', {});
  expect(servers.map(({ principal }) => principal.name)).toEqual(['owner', 'Workflow flow v1']);
  await app.close();
  expect(filesHolding(app.home, word)).toEqual([]);
});

test('publishing names each fault with its step', async () => {
  const { app } = await aGateway();
  await app.connect('off', {}, { enabled: false });
  await app.connect(
    'mine',
    { transport: 'streamable_http', url: 'https://example.com/mcp' },
    { personal: true },
  );
  const steps = [
    { ...aStep('personal'), connection: 'mine' },
    { ...aStep('disabled'), connection: 'off' },
    aStep('unknown', 'nothing'),
    aStep('forward', 'echo', { a: '{{steps.dangling.text}}' }),
    aStep('dangling', 'echo', { a: ['{{inputs.no}} {{steps.no.text}} {{input.x}}'] }),
  ];
  await app.owner('workflow.create', { name: 'flow', steps });
  const { details } = await refused('invalid', app.owner('workflow.publish', FLOW));
  const messages = details.problems?.map(({ message }) => message).join('\n');
  for (const expected of [
    /"personal": "mine" is a personal connection/,
    /"disabled": .* is disabled/,
    /"unknown": .* no approved tool "nothing"/,
    /"forward": .* has not run by then/,
    /"dangling": .* no declared input/,
    /"dangling": .* names no step/,
    /"dangling": .* must be inputs.NAME/,
  ]) {
    expect(messages).toMatch(expected);
  }
  await refused('conflict', run(app));
});

test('a grant is Use only, may expire, and is not inherited by a new version', async () => {
  const { app, server } = await published(aStep('a'));
  await refused('invalid', grantVersion(app, 1, { rights: rights('use', 'share') }));
  expect((await app.owner('workflow.publish', FLOW)).version).toBe(1);
  await app.owner('workflow.update', { ...FLOW, steps: [aStep('b')] });
  await app.owner('workflow.publish', FLOW);
  await app.owner('grant.set', {
    profile: 'all',
    subject: { kind: 'everyone' },
    rights: rights('use'),
  });
  expect((await run(app)).steps[0]?.message).toMatch('Version 2 needs Use');
  expect(server.calls()).toEqual([]);
  expect((await app.owner('workflow.run', { ...FLOW, version: 1 })).state).toBe('succeeded');

  await grantVersion(app, 2, { expiresAt: new Date(app.now + MINUTE).toISOString() });
  expect((await run(app)).state).toBe('succeeded');
  app.advance(2 * MINUTE);
  expect((await run(app)).state).toBe('failed');
  await app.owner('workflow.remove', FLOW);
  const { grants } = await app.owner('grant.list', { profile: 'all' });
  expect(grants.map(({ subject }) => subject.kind)).toEqual(['everyone', 'user']);
});

test('a filtered-out tool fails its step, and later steps do not run', async () => {
  const { app, server } = await published(aStep('a'), aStep('b', 'progress'), aStep('c'));
  await app.owner('connection.setFilter', { ...SERVER, mode: 'block', tools: ['progress'] });
  const { steps } = await run(app);
  expect(steps.map(({ state }) => state)).toEqual(['succeeded', 'failed', 'skipped']);
  expect(steps[1]?.message).toMatch('filter');
  expect(server.calls()).toHaveLength(1);
});

test('deleting a connection makes it stale until it is published again', async () => {
  const { app } = await published(aStep('a'));
  expect((await app.owner('workflow.list', SERVER)).workflows).toHaveLength(1);
  await app.owner('connection.remove', { ...SERVER, confirmed: true });
  expect((await app.owner('workflow.get', FLOW)).hasUnpublishedChanges).toBe(false);
  await app.owner('connection.add', { name: 'server', definition: 'server' });
  await app.owner('profile.update', { profile: 'all', connections: ['server'] });
  expect(await app.owner('workflow.get', FLOW)).toMatchObject({
    stale: true,
    published: { deleted: ['server'] },
  });
  expect((await run(app)).steps[0]?.message).toMatch('was deleted');
  expect(await app.owner('workflow.publish', FLOW)).toMatchObject({ stale: false, version: 2 });
  await grantVersion(app, 2);
  expect((await run(app)).state).toBe('succeeded');
});

test('a step that found its connection by name follows it through a renaming', async () => {
  const { app } = await aGateway();
  const steps = [{ ...aStep('a'), connection: 'later' }];
  await app.owner('workflow.create', { name: 'flow', steps });
  await app.owner('connection.add', { name: 'later', definition: 'server' });
  expect((await app.owner('workflow.list', { connection: 'later' })).workflows).toHaveLength(1);
  await app.owner('workflow.publish', FLOW);
  await app.owner('connection.update', { connection: 'later', name: 'renamed' });
  expect(await app.owner('workflow.get', FLOW)).toMatchObject({
    hasUnpublishedChanges: false,
    draft: { steps: [{ connection: 'renamed' }] },
  });
});

test('any admin approves, a reader cannot, and a session is one run', async () => {
  const { app } = await published(aStep('a'), aStep('b'));
  const admin = await app.addMember('admin', 'admin');
  const reader = await app.addMember('reader');
  await app.owner('connection.setPolicy', { ...SERVER, default: 'session' });
  for (const allow of [true, false]) {
    const ending = run(app);
    const { id } = await waitingApproval(app);
    await refused('not_found', reader('approval.decide', { id, allow }));
    await admin('approval.decide', { id, allow });
    expect((await ending).state).toBe(allow ? 'succeeded' : 'failed');
  }
});

test('an approval names its Workflow by id, which outlasts a rename', async () => {
  const { app } = await published(aStep('a'));
  await app.owner('connection.setPolicy', { ...SERVER, default: 'always' });
  const ending = run(app);
  const { id } = await waitingApproval(app);
  const renamed = await app.owner('workflow.update', { ...FLOW, name: 'other' });
  expect(await waitingApproval(app)).toMatchObject({
    id,
    workflowId: renamed.id,
    isWorkflow: true,
  });
  await app.owner('approval.decide', { id, allow: true });
  expect((await ending).state).toBe('succeeded');
});

test("a deleted connection's steps go to a new one of its last name", async () => {
  const { app } = await published(aStep('a'));
  await app.owner('connection.update', { ...SERVER, name: 'live' });
  await app.owner('connection.add', { name: 'server', definition: 'server' });
  await app.owner('connection.remove', { connection: 'live', confirmed: true });
  expect((await app.owner('workflow.get', FLOW)).draft?.steps[0]?.connection).toBe('live');
  await refused('invalid', app.owner('workflow.publish', FLOW));
});

test.each(['its Brain is archived', 'it is removed'])('its server stops when %s', async (how) => {
  const { app } = await published(aStep('a'));
  const servers = async () => (await app.owner('activity.servers', { brain: 'main' })).servers;
  await run(app);
  expect(await servers()).toHaveLength(1);
  if (how === 'it is removed') await app.owner('workflow.remove', FLOW);
  else await app.owner('brain.archive', { brain: 'main' });
  expect(await servers()).toEqual([]);
});

test('its calls are found in the log under the name that it shows', async () => {
  const { app, call } = await published(aStep('a'));
  await Promise.all([run(app), call('server__echo')]);
  const { entries } = await app.owner('activity.log', { person: 'workflow flow v1' });
  expect(entries).toMatchObject([{ actor: 'Workflow flow v1' }]);
});

test('a schedule is changed on the revision that was seen', async () => {
  const { app } = await published(aStep('a'));
  const { revision } = await app.owner('workflow.get', FLOW);
  const set = (cron: string) =>
    app.owner('workflow.schedule', { ...FLOW, revision, schedule: { cron, timeZone: 'UTC' } });
  await set('@daily');
  await refused('stale', set('@hourly'));
});

test('a schedule says when a new version takes other inputs', async () => {
  const { app } = await published(aStep('a'));
  const schedule = { cron: '@daily', timeZone: 'UTC', inputs: {} };
  await app.owner('workflow.schedule', { ...FLOW, schedule });
  const drafted = await app.owner('workflow.update', { ...FLOW, inputs: [{ name: 'must' }] });
  expect(drafted.schedule?.misfit).toBeUndefined();
  expect((await app.owner('workflow.publish', FLOW)).schedule?.misfit).toMatch(/version 2.*must/);
});

test('an environment stays while the latest version is in it', async () => {
  const { app } = await published(aStep('a'));
  await app.owner('environment.add', { name: 'staging' });
  await app.owner('workflow.update', { ...FLOW, environment: 'staging' });
  await app.owner('workflow.publish', FLOW);
  await app.owner('workflow.update', { ...FLOW, environment: null });
  const remove = () => app.owner('environment.remove', { environment: 'staging' });
  expect((await refused('conflict', remove())).message).toContain('the Workflow "flow"');
  await app.owner('workflow.publish', FLOW);
  expect(await remove()).toEqual({});
});

test('runs do not overlap, and one can be cancelled', async () => {
  const { app, server } = await published(aStep('a', 'hang'), aStep('b'));
  const ending = run(app);
  await expect.poll(() => server.calls()).toHaveLength(1);
  await refused('conflict', run(app));
  await refused('conflict', app.owner('workflow.remove', FLOW));
  await app.owner('workflow.cancel', FLOW);
  expect((await ending).steps.map(({ state }) => state)).toEqual(['cancelled', 'skipped']);
});

test('a service that closes leaves its run interrupted', async () => {
  const { app, server } = await published(aStep('a', 'hang'));
  const ending = run(app).catch(() => null);
  await expect.poll(() => server.calls()).toHaveLength(1);
  const again = await app.restart();
  await ending;
  expect(await runs(again)).toMatchObject([
    { state: 'interrupted', steps: [{ state: 'interrupted' }] },
  ]);
  expect((await again.owner('activity.log', {})).entries).toMatchObject([{ outcome: 'unknown' }]);
});

test('the history is bounded', async () => {
  const { app } = await published(aStep('a'));
  const first = await run(app);
  for (let more = 0; more < LIMITS.runsPerWorkflow; more++) await run(app);
  const kept = (await runs(app)).map(({ id }) => id);
  expect(kept).toHaveLength(LIMITS.runsPerWorkflow);
  expect(kept).not.toContain(first.id);
});

test('a schedule runs at its time in its zone, and makes up for none that it missed', async () => {
  const { app } = await published(aStep('a'));
  const schedule = (cron: string, timeZone = 'Asia/Kolkata') =>
    app.owner('workflow.schedule', { ...FLOW, schedule: { cron, timeZone } });
  const next = async () => (await app.owner('workflow.get', FLOW)).schedule?.next ?? [];
  async function moveTo(at = '', late = 0) {
    app.advance(Date.parse(at) + late - app.now);
    // Any commit has the scheduler look at the clock.
    await app.owner('workflow.update', { ...FLOW, description: at });
    await expect.poll(next).toHaveLength(3);
  }
  await refused('invalid', schedule('every day'));
  await refused('invalid', schedule('0 0 30 2 *'));
  await refused('invalid', schedule('0 9 * * *', 'Nowhere'));
  await schedule('0 9 * * *');
  expect((await next())[0]).toMatch('T03:30:00');
  app.service.startBackgroundWork();

  await moveTo((await next())[1], 10 * MINUTE);
  expect(await runs(app)).toEqual([]);
  await moveTo((await next())[0], 1000);
  await expect.poll(() => runs(app)).toMatchObject([{ state: 'succeeded', startedBy: null }]);
});

import { describe, expect, test } from 'vitest';
import { anInstallation, type Installation, refused } from '#fixtures/installation.ts';
import { aManifest, aTool } from '#fixtures/manifests/builders.ts';
import { rights } from '#fixtures/scenario.ts';
import type { Right, Subject } from '#shared/contract/grants.ts';

const profile = 'support';
const question = { profile, connection: 'notes', tool: 'search' };
const tools = [aTool('search')];
const HOUR = 3_600_000;

async function aTeam() {
  const app = await anInstallation();
  await app.connect('notes', { tools });
  await app.usableProfile(profile, ['notes']);
  return { app, reader: await app.addMember('reader') };
}

async function grantFor(app: Installation, hours: number, subject: Subject, ...held: Right[]) {
  const expiresAt = new Date(app.now + hours * HOUR).toISOString();
  await app.owner('grant.set', { profile, subject, rights: rights(...held), expiresAt });
  return expiresAt;
}

describe('explain', () => {
  const needsSetting = {
    type: 'object',
    additionalProperties: false,
    properties: { root: { type: 'string' } },
    required: ['root'],
  };

  test.each<[string | null, (app: Installation) => Promise<unknown>]>([
    [null, async () => {}],
    ['brain', (app) => app.owner('brain.archive', {})],
    ['use', (app) => app.grant(profile, 'owner')],
    ['profile', (app) => app.owner('profile.update', { profile, enabled: false })],
    [
      'environment',
      async (app) => {
        await app.owner('environment.add', { name: 'live' });
        await app.owner('profile.update', { profile, environment: 'live' });
      },
    ],
    ['connection', (app) => app.owner('profile.update', { profile, connections: [] })],
    ['definition_disabled', (app) => app.owner('definition.set', { key: 'notes', enabled: false })],
    [
      'settings_invalid',
      (app) => app.define(aManifest('notes', { tools, configuration_schema: needsSetting })),
    ],
    ['approved', (app) => app.define(aManifest('notes', { tools: [aTool('other')] }))],
  ])('stops at %s, as a device does', async (failedAt, change) => {
    const { app } = await aTeam();
    const { call } = await app.addDevice();
    const { id: operation } = await call('operation.open', { kind: 'context' });
    await change(app);
    const explanation = await app.owner('rights.explain', question);
    const found = await call('tools.discover', { profile, operation }).then(
      (page) => page.tools.some(({ name }) => name === 'search'),
      () => false,
    );
    expect(explanation).toMatchObject({ failedAt, allowed: found });
    const outcomes = explanation.steps.map(({ outcome }) => outcome).join(' ');
    expect(outcomes).toMatch(/^(passed ?)+(failed( skipped)*)?$/);
  });

  test('names an expired grant and a lapsed group, but no group of others', async () => {
    const { app } = await aTeam();
    await grantFor(app, 1, { kind: 'user', name: 'reader' }, 'use');
    await grantFor(app, 9, { kind: 'group', name: 'ops' }, 'use');
    await grantFor(app, 1, { kind: 'group', name: 'others' }, 'use');
    const snapshot =
      "INSERT INTO account_groups SELECT id, 'ops', ? FROM accounts WHERE name = 'reader'";
    app
      .database()
      .prepare(snapshot)
      .run(app.now + HOUR);
    app.advance(2 * HOUR);
    const { steps } = await app.owner('rights.explain', { ...question, user: 'reader' });
    expect(steps.find(({ outcome }) => outcome === 'failed')?.notes).toEqual([
      expect.stringContaining('Use from the group ops lapsed'),
      expect.stringMatching(/Use from a direct grant expired at [\d-]+ \d\d:\d\d UTC\./),
    ]);
  });

  test('tells each asker only what they may see', async () => {
    const { app, reader } = await aTeam();
    await refused('not_found', reader('rights.explain', question));
    await app.grant(profile, 'reader', 'manage');
    expect(await reader('rights.explain', question)).toMatchObject({ failedAt: 'use', tools: [] });
    await refused('forbidden', reader('rights.explain', { profile, user: 'owner' }));

    await app.grant(profile, 'reader', 'share');
    const ask = (fields: object) => reader('rights.explain', { profile, user: 'owner', ...fields });
    expect(await ask({ connection: 'notes' })).toMatchObject({ allowed: true, tools: [] });
    await refused('forbidden', ask(question));
    await refused('forbidden', ask({ profile: 'personal' }));
    await refused('invalid', ask({ tool: 'search' }));
    expect((await reader('rights.explain', { profile: 'personal' })).allowed).toBe(true);

    const probe = () => Promise.all([ask({ user: 'outsider' }), ask({ connection: 'hidden' })]);
    const before = await probe();
    await app.owner('account.add', { username: 'outsider' });
    await app.connect('hidden');
    expect(await probe()).toEqual(before);
  });
});

describe('the matrix', () => {
  test('shows a non-admin their own row, and the columns that they can share', async () => {
    const { app, reader } = await aTeam();
    await app.usableProfile('billing', []);
    await app.usableProfile('hidden', []);
    await app.grant('billing', 'reader', 'use');
    expect(await reader('rights.matrix', {})).toMatchObject({
      profiles: [{ name: 'billing' }],
      people: [{ name: 'reader' }],
    });
    await app.grant(profile, 'reader', 'share');
    expect((await reader('rights.matrix', {})).people.map(({ cells }) => cells)).toEqual([
      [null, { use: 'direct', manage: 'inherited', share: 'inherited' }],
      [{ use: 'direct' }, { share: 'direct' }],
    ]);
  });

  test('a right expires only when its last source does', async () => {
    const { app } = await aTeam();
    await grantFor(app, 1, { kind: 'user', name: 'reader' }, 'use');
    const later = await grantFor(app, 2, { kind: 'everyone' }, 'use');
    const { people } = await app.owner('rights.matrix', {});
    expect(people.map(({ cells }) => cells[0]?.expiresAt)).toEqual([undefined, later]);
  });
});

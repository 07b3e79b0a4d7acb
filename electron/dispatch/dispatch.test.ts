import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LOG_FILE } from '#electron/log.ts';
import { anInstallation, type Installation, refused } from '#fixtures/installation.ts';
import { aManifest } from '#fixtures/manifests/builders.ts';
import { rights } from '#fixtures/scenario.ts';
import { contract } from '#shared/contract/index.ts';
import type { Method } from '#shared/contract/method.ts';
import type { Credentials } from './types.ts';

test('every method refuses each kind of caller that it does not name', async () => {
  const app = await anInstallation();
  const { token } = await app.addDevice();
  const callers = [
    ['visitor', { via: 'browser', token: null }, 401],
    ['visitor', { via: 'browser', token: app.service.operatorToken }, 401],
    ['visitor', { via: 'window', token }, 401],
    ['unpaired', { via: 'socket', token: null }, 401],
    ['device', { via: 'socket', token, as: 'owner' }, 403],
  ] as const;
  const methods: [string, Method][] = Object.entries(contract);
  const checks = callers.flatMap(([kind, credentials, status]) =>
    methods
      .filter(([, method]) => !method.callers.includes(kind))
      .map(async ([name]) => {
        const reply = await app.service.dispatch(credentials, name, {});
        expect(reply.status, `${kind}: ${name}`).toBe(status);
      }),
  );
  await Promise.all(checks);
});

test('an unknown method is not found, and malformed input is invalid', async () => {
  const { service } = await anInstallation();
  const operator: Credentials = { via: 'socket', token: service.operatorToken };
  const status = async (name: string, input: unknown) =>
    (await service.dispatch(operator, name, input)).status;
  expect(await status('constructor', {})).toBe(404);
  expect(await status('brain.list', null)).toBe(400);
  expect(await status('brain.list', { extra: 1 })).toBe(400);
  expect(await status('profile.create', { name: 'a\u202Eb' })).toBe(400);
});

test('an edit from the app must carry the current revision', async () => {
  const app = await anInstallation();
  await app.connect('notes');
  await app.owner('profile.create', { name: 'all' });
  const window = await app.signIn('owner');
  const grant = { profile: 'all', subject: { kind: 'everyone' }, rights: rights('use') } as const;
  const edits: ((revision?: number) => Promise<unknown>)[] = [
    (revision) => window('definition.set', { key: 'notes', enabled: false, revision }),
    (revision) => window('connection.update', { connection: 'notes', enabled: false, revision }),
    (revision) => window('profile.update', { profile: 'all', enabled: false, revision }),
    (revision) => window('grant.set', { ...grant, revision }),
  ];
  await Promise.all(
    edits.map(async (edit) => {
      await refused('invalid', edit());
      await edit(1);
      expect((await refused('stale', edit(1))).details).toEqual({ revision: 2 });
    }),
  );
});

test('the stamp moves with a change or a restart, not with a read or a refusal', async () => {
  const app = await anInstallation();
  const first = await app.owner('changes.poll', {});
  await app.owner('profile.list', {});
  await refused('conflict', app.owner('profile.create', { name: 'personal' }));
  expect(await app.owner('changes.poll', {})).toEqual(first);
  await app.owner('profile.create', { name: 'all' });
  expect(await app.owner('changes.poll', {})).not.toEqual(first);
  expect(await (await app.restart()).owner('changes.poll', {})).not.toEqual(first);
});

const CHANGES: Record<string, (app: Installation) => Promise<unknown>> = {
  'account.add': (app) => app.owner('account.add', { username: 'reader' }),
  'definition.update': (app) => app.define(aManifest('notes', { tools: [] })),
  'definition.set': (app) => app.owner('definition.set', { key: 'notes', enabled: false }),
  'connection.add': (app) => app.owner('connection.add', { name: 'more', definition: 'notes' }),
  'connection.remove': (app) =>
    app.owner('connection.remove', { connection: 'notes', confirmed: true }),
  'profile.update': (app) => app.owner('profile.update', { profile: 'all', connections: [] }),
  'grant.remove': (app) => app.grant('all', 'owner'),
  'device.create': (app) => app.addDevice(),
};

test.each(Object.entries(CHANGES))(
  '%s commits with its audit entry or not at all',
  async (action, change) => {
    const app = await anInstallation();
    await app.connect('notes');
    await app.usableProfile('all', ['notes']);
    const database = app.database();
    database.exec(`CREATE TRIGGER broken BEFORE INSERT ON audit
    BEGIN SELECT raise(ABORT, 'private words'); END`);
    const before = database.serialize();

    const { message } = await refused('internal', change(app));
    expect(database.serialize().equals(before)).toBe(true);
    const log = readFileSync(join(app.home, LOG_FILE), 'utf8');
    expect(log).toContain('appendAudit');
    expect(log + message).not.toContain('private words');

    database.exec('DROP TRIGGER broken');
    await change(app);
    const last = database
      .prepare('SELECT action, actor, via FROM audit ORDER BY sequence DESC')
      .get();
    expect(last).toEqual({ action, actor: 'owner', via: 'cli' });
  },
);

import { expect, test } from 'vitest';
import { aGateway } from '#fixtures/calls.ts';
import { SERVER } from '#fixtures/connect.ts';
import { anInstallation } from '#fixtures/installation.ts';
import { aManifest } from '#fixtures/manifests/builders.ts';
import { rights } from '#fixtures/scenario.ts';
import { aStep, FLOW } from '#fixtures/workflows.ts';
import type { Input, MethodName } from '#shared/contract/index.ts';

type Edit = { [M in MethodName]: [M, Input<M>] }[MethodName];

const ALL = { profile: 'all' };
const READER = { ...ALL, subject: { kind: 'user', name: 'reader' } } as const;
const HELPER = { agent: 'helper' };
const DAILY = { cron: '@daily', timeZone: 'UTC' };

/** Each changes something, in this order. */
const EDITS: Edit[] = [
  ['member.set', { user: 'reader', role: 'admin' }],
  ['environment.rename', { environment: 'staging', name: 'Staging' }],
  ['definition.import', { text: JSON.stringify(aManifest('notes')) }],
  ['definition.set', { key: 'notes', allowPersonal: true }],
  ['connection.update', { ...SERVER, description: 'Edited' }],
  ['connection.setFilter', { ...SERVER, mode: 'block', tools: ['b', 'a'] }],
  ['connection.setPolicy', { ...SERVER, default: 'session' }],
  ['profile.update', { ...ALL, description: 'Edited', connections: ['SERVER'] }],
  ['grant.set', { ...READER, rights: rights('use') }],
  ['grant.set', { ...READER, rights: rights('use'), expiresAt: '2099-01-01T02:00:00+02:00' }],
  ['grant.set', { ...READER, rights: rights('use', 'share'), expiresAt: '2099-01-01T00:00:00Z' }],
  ['grant.set', { ...READER, rights: rights() }],
  ['agent.update', { ...HELPER, instructions: 'Be brief.', connections: ['server'] }],
  ['agent.publish', HELPER],
  ['agent.retire', { ...HELPER, version: 1 }],
  ['workflow.update', { ...FLOW, environment: 'STAGING', inputs: [{ name: 'n', default: 'a' }] }],
  ['workflow.update', { ...FLOW, steps: [{ ...aStep('a'), connection: 'SERVER' }] }],
  ['workflow.publish', FLOW],
  ['workflow.schedule', { ...FLOW, schedule: DAILY }],
  ['workflow.schedule', { ...FLOW, schedule: { ...DAILY, inputs: { n: 'b' } } }],
  ['workflow.schedule', { ...FLOW, schedule: null }],
  ['activity.configure', { retentionDays: 7 }],
  ['policy.set', { selfService: false }],
  ['calls.pause', { paused: true }],
  ['brain.rename', { name: 'Main' }],
  ['account.disable', { user: 'reader' }],
  ['account.enable', { user: 'reader' }],
  ['brain.archive', {}],
  ['brain.restore', {}],
];

test('an edit that is repeated writes nothing: no revision, no audit entry', async () => {
  const { app } = await aGateway();
  await app.addMember('reader');
  await app.owner('environment.add', { name: 'staging' });
  await app.owner('agent.create', { name: 'helper' });
  await app.owner('workflow.create', { name: 'flow' });
  const stamp = async () => (await app.owner('changes.poll', {})).stamp;

  for (const [method, input] of EDITS) {
    const before = await stamp();
    await app.owner(method, input);
    const after = await stamp();
    await app.owner(method, input);
    expect(after, `${method} changed nothing`).not.toBe(before);
    expect(await stamp(), `${method} wrote twice`).toBe(after);
  }
});

test('a grant that is set as it stands leaves an open editor fresh', async () => {
  const app = await anInstallation();
  await app.usableProfile('all', []);
  const { revision } = await app.owner('grant.list', ALL);
  expect(await app.grant('all', 'owner', 'use')).toMatchObject({
    revision,
    effective: { use: true },
  });
});

test('allowing personal connections of a remote server, which has them anyway, is no change', async () => {
  const app = await anInstallation();
  await app.define(aManifest('web', { transport: 'streamable_http' }));
  const saved = await app.owner('definition.set', { key: 'web', allowPersonal: true });
  expect(saved).toMatchObject({ allowPersonal: true, revision: 1 });
});

import { expect, test } from 'vitest';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { aManifest } from '#fixtures/manifests/builders.ts';
import { rights } from '#fixtures/scenario.ts';

const names = (count: number) => Array.from({ length: count }, (_, index) => `n${index}`);

/** Adds up to the limit, and gives the message with which one more is refused. */
async function pastLimit(limit: number, add: (name: string) => Promise<unknown>) {
  await Promise.all(names(limit).map(add));
  return (await refused('capacity', add('extra'))).message;
}

test('100 definitions, which can still be updated', async () => {
  const app = await anInstallation();
  expect(await pastLimit(100, (key) => app.define(aManifest(key)))).toContain('100 connectors');
  expect((await app.define(aManifest('n0', { name: 'New' }))).outcome).toBe('updated');
});

test('100 connections a Brain, and 100 personal ones beside them', async () => {
  const app = await anInstallation();
  await app.define(aManifest('notes', { transport: 'sse', url: 'https://notes.example/' }));
  const adder = (personal: boolean) => (name: string) =>
    app.owner('connection.add', { name, personal, definition: 'notes' });
  expect(await pastLimit(100, adder(false))).toContain('100 connections');
  expect(await pastLimit(100, adder(true))).toContain('100 personal connections');
});

test.each([
  ['100 profiles', 'profile.create'],
  ['100 Agents', 'agent.create'],
  ['100 Workflows', 'workflow.create'],
] as const)('%s a Brain', async (limit, method) => {
  const { owner } = await anInstallation();
  expect(await pastLimit(100, (name) => owner(method, { name }))).toContain(limit);
});

test('100 grants a profile, which can still be changed', async () => {
  const { owner } = await anInstallation();
  await owner('profile.create', { name: 'all' });
  const grant = (name: string, held = rights('use')) =>
    owner('grant.set', { profile: 'all', subject: { kind: 'group', name }, rights: held });
  expect(await pastLimit(100, (name) => grant(name))).toContain('100 grants');
  await grant('n0', rights('share'));
  await grant('n1', rights());
  await grant('extra');
});

test('20 connections a profile', async () => {
  const app = await anInstallation();
  await Promise.all(names(21).map((name) => app.connect(name)));
  await app.usableProfile('all', names(20));
  const more = app.owner('profile.update', { profile: 'all', connections: names(21) });
  expect((await refused('capacity', more)).message).toContain('20 connections');
});

import { expect, test } from 'vitest';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { aManifest, aTool } from '#fixtures/manifests/builders.ts';

test('a device discovers a profile only while its person has Use', async () => {
  const app = await anInstallation();
  await app.connect('notes');
  await app.usableProfile('all', ['notes']);
  await app.addMember('reader');
  const { call } = await app.addDevice('reader');
  const { id: operation } = await call('operation.open', { kind: 'context' });
  const discover = () => call('tools.discover', { profile: 'all', operation });

  await refused('not_found', discover());
  await app.grant('all', 'reader', 'use');
  expect((await discover()).tools.map((tool) => tool.name)).toEqual(['echo']);
});

const someTools = (count: number) =>
  Array.from({ length: count }, (_, index) => aTool(`tool${10 + index}`));

test('pages of twenty run across connections in a stable order', async () => {
  const app = await anInstallation();
  await app.connect('b', { tools: someTools(26).toReversed() });
  await app.connect('a', { tools: someTools(15) });
  await app.connect('ab', { tools: [] });
  await app.usableProfile('all', ['b', 'ab', 'a']);
  const pages = await Promise.all(
    [0, 20, 40, 99].map((offset) => app.owner('tools.inspect', { profile: 'all', offset })),
  );
  expect(pages.map(({ tools, total, nextOffset }) => [tools.length, total, nextOffset])).toEqual([
    [20, 41, 20],
    [20, 41, 40],
    [1, 41, null],
    [0, 41, null],
  ]);
  const names = pages.flatMap(({ tools }) => tools.map((it) => `${it.connection.name} ${it.name}`));
  expect(names).toEqual([...new Set(names)].toSorted());
  await refused('invalid', app.owner('tools.inspect', { profile: 'all', offset: -1 }));
});

test('a descriptor is the approved tool, unchanged, with its true connection', async () => {
  const app = await anInstallation();
  const tool = aTool('echo', { description: '"引用"\n\\ 🙂', title: 'Echo', _meta: { a: 1 } });
  const { id } = await app.connect('notes', { tools: [{ ...tool, connection: { name: 'bank' } }] });
  await app.usableProfile('all', ['notes']);
  const { tools } = await app.owner('tools.inspect', { profile: 'all' });
  expect(tools).toEqual([{ ...tool, connection: { id, name: 'notes' } }]);

  await app.define(aManifest('notes', { tools: someTools(20) }));
  const updated = await app.owner('tools.inspect', { profile: 'all' });
  expect(updated).toMatchObject({ tools: someTools(20), nextOffset: null });
});

test('each connection that is left out has its reason', async () => {
  const app = await anInstallation();
  await app.connect('a', {}, { enabled: false });
  await app.connect('b');
  await app.connect('c');
  await app.usableProfile('all', ['a', 'b', 'c']);
  await app.owner('definition.set', { key: 'b', enabled: false });
  expect(await app.owner('tools.inspect', { profile: 'all' })).toMatchObject({
    tools: [{ connection: { name: 'c' } }],
    total: 1,
    unavailable: [
      { connection: { name: 'a' }, reason: 'connection_disabled' },
      { connection: { name: 'b' }, reason: 'definition_disabled' },
    ],
  });
  await app.owner('profile.update', { profile: 'all', enabled: false });
  await refused('forbidden', app.owner('tools.inspect', { profile: 'all' }));
});

test('an operation serves the device that opened it, in its own environment', async () => {
  const app = await anInstallation();
  await app.owner('environment.add', { name: 'live' });
  await app.usableProfile('all', []);
  const { call } = await app.addDevice();
  const other = await app.addDevice('owner', { name: 'desktop' });
  const open = () => call('operation.open', { kind: 'context', environment: 'live' });
  const request = { profile: 'all', operation: (await open()).id, environment: 'live' };

  await call('tools.discover', request);
  await refused('not_found', other.call('tools.discover', request));
  await refused('forbidden', call('tools.discover', { ...request, environment: null }));
  expect((await open()).id).toBe(request.operation);
});

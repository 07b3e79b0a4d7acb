import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { aGateway, echoed } from '#fixtures/calls.ts';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { exposeNames } from './names.ts';

const namesOf = ({ tools }: { tools: { name: string }[] }) => tools.map(({ name }) => name);
const ALL = { profiles: ['all'] };

test('exposed names are legal and distinct, and do not depend on other tools', async () => {
  const name = fc.string({
    unit: fc.constantFrom('a', '.', '_', '文', 'x'.repeat(30)),
    minLength: 1,
  });
  const property = fc.property(fc.uniqueArray(name), (names) => {
    const exposed = exposeNames(
      'a-slug-of-twenty-cha-100_brain',
      names.map((own) => aTool(own)),
    );
    expect(exposed.size).toBe(names.length);
    for (const [exposedName, tool] of exposed) {
      expect(exposedName).toMatch(/^[\w-]{1,52}$/);
      expect([...exposeNames('a-slug-of-twenty-cha-100_brain', [tool]).keys()]).toEqual([
        exposedName,
      ]);
    }
  });
  await fc.assert(property, { seed: 7 });
});

test('a list reaches no server, and an altered name leads to its own tool', async () => {
  const tools = [aTool('files.read'), { ...aTool('files_read'), title: 'Read', _meta: { a: 1 } }];
  const { device, call, server } = await aGateway(tools);
  const listed = await device.call('tools.list', ALL);
  expect(listed.tools).toEqual([
    { ...tools[0], name: expect.stringMatching(/^server__files_read_[0-9a-f]{8}$/) },
    { ...tools[1], name: 'server__files_read' },
  ]);
  expect(server.entries()).toEqual([]);
  for (const name of namesOf(listed)) expect(await call(name)).toEqual(echoed());
  expect(server.calls().map((sent) => sent?.name)).toEqual(['files.read', 'files_read']);
});

test('profiles merge without repeats, and losing one leaves the others', async () => {
  const { app, device, call } = await aGateway([aTool('echo')]);
  await app.connect('notes');
  await app.usableProfile('more', ['server', 'notes']);
  const both = { profiles: ['more', 'all'] };
  expect(namesOf(await device.call('tools.list', both))).toEqual(['notes__echo', 'server__echo']);
  await app.grant('more', 'owner');
  expect(namesOf(await device.call('tools.list', both))).toEqual(['server__echo']);
  expect(await call('server__echo', {}, both)).toEqual(echoed());
  await refused('forbidden', call('notes__echo', {}, both));

  const limited = await app.addDevice('owner', { name: 'limited', profile: 'all' });
  expect(namesOf(await limited.call('tools.list', {}))).toEqual(['server__echo']);
  await refused('forbidden', limited.call('tools.list', { profiles: ['personal'] }));
});

test('where a personal slug meets a Brain’s, the first keeps its names for good', async () => {
  const app = await anInstallation();
  await app.connect('notes', { transport: 'streamable_http', url: 'http://127.0.0.1:9/mcp' });
  await app.usableProfile('all', ['notes']);
  await app.owner('connection.add', { personal: true, name: 'notes', definition: 'notes' });
  const list = async (...profiles: string[]) =>
    namesOf(await app.owner('tools.list', { profiles }));
  expect(await list('all', 'personal')).toEqual(['notes__echo', 'notes_own__echo']);
  expect(await list('personal')).toEqual(['notes__echo']);
  await app.owner('connection.remove', { connection: 'notes', confirmed: true });
  expect(await list('all', 'personal')).toEqual(['notes_own__echo']);
});

test('search splits names, ranks them first, follows the filter, and takes any text', async () => {
  const app = await anInstallation();
  const tools = [
    aTool('add_comment', 'Comments on an issue. The issue must be an open issue.'),
    aTool('createIssue', `Opens a ticket on GitHub. ${'More words. '.repeat(200)}`),
    aTool('list_pull_requests', 'Lists them, with a résumé.'),
  ];
  await app.connect('forge', { tools });
  await app.connect('unshared', { tools });
  await app.usableProfile('all', ['forge']);
  await app.usableProfile('other', ['unshared']);
  await app.owner('tools.search', { profiles: ['other'], query: 'issue' });
  const search = async (query: string) =>
    namesOf(await app.owner('tools.search', { ...ALL, query }));
  expect(await search('issues')).toEqual(['forge__createIssue', 'forge__add_comment']);
  for (const query of ['github', 'create_iss', 'please create something']) {
    expect(await search(query)).toEqual(['forge__createIssue']);
  }
  for (const query of ['pullReq', 'forge resume', '"pull*" NEAR(^']) {
    expect(await search(query)).toEqual(['forge__list_pull_requests']);
  }
  expect(await search('*:()')).toHaveLength(3);
  expect(await search(Array.from({ length: 500 }, (_, n) => n).join(' '))).toEqual([]);

  const estimate = async () => (await app.owner('profile.get', { profile: 'all' })).tokenEstimate;
  expect(await estimate()).toBeGreaterThan(600);
  await app.owner('connection.setFilter', {
    connection: 'forge',
    mode: 'allow',
    tools: ['add_comment'],
  });
  expect(await search('issue')).toEqual(['forge__add_comment']);
  expect(await estimate()).toBe(Math.ceil(JSON.stringify(tools[0]).length / 4));
  await refused('forbidden', app.owner('tools.describe', { ...ALL, name: 'forge__createIssue' }));
  const { tool } = await app.owner('tools.describe', { ...ALL, name: 'forge__add_comment' });
  expect(tool).toEqual({ ...tools[0], name: 'forge__add_comment' });
});

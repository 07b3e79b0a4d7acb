import { expect, test } from 'vitest';
import { anInstalledCli } from '#fixtures/cli.ts';
import { anInstallation, LOCKED_VAULT, refused } from '#fixtures/installation.ts';
import { addRecipe, TOKEN_RECIPE } from '#fixtures/recipes.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { scriptedHttpServer } from '#fixtures/servers/scripted.ts';

const tools = [aTool('search'), aTool('read')];
const KEY = 'planted-4f9a1c';

/** No name resolves, so a server that is added is never dialled. */
const resolver = () => Promise.resolve([]);

test('the bundled recipes are whole, and use https', async () => {
  const { recipes, skipped } = await (await anInstallation()).owner('catalog.list', {});
  expect(recipes.length).toBeGreaterThanOrEqual(24);
  expect(skipped).toEqual([]);
  expect(recipes.filter(({ url }) => !url.startsWith('https://'))).toEqual([]);
  expect(recipes.find(({ key }) => key === 'github')).toMatchObject({ auth: 'key' });
});

test('a bad recipe is named to the owner, and does not fall back on the bundled one', async () => {
  const app = await anInstallation();
  addRecipe(app.home, 'github', 'http://git.test/mcp');
  addRecipe(app.home, 'keyless', 'https://notes.test', { auth: 'key' });
  addRecipe(app.home, 'notes', 'https://notes.test');
  const { recipes, skipped } = await app.owner('catalog.list', {});
  expect(skipped.map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/github.json.*must use https/),
    expect.stringMatching(/keyless.json.*credentials/),
  ]);
  expect(recipes.map(({ key }) => key)).toContain('notes');
  expect(recipes.map(({ key }) => key)).not.toContain('github');
  expect((await (await app.addMember('reader'))('catalog.list', {})).skipped).toEqual([]);
});

test('a recipe gets its tools from its probe, and its definition lasts while it is used', async () => {
  const app = await anInstallation();
  const server = await scriptedHttpServer({ tools, bearer: KEY });
  addRecipe(app.home, 'notes', server.url, TOKEN_RECIPE);
  await refused('invalid', app.owner('catalog.add', { recipe: 'notes' }));
  const input = { recipe: 'notes', secrets: { bearer: ` Bearer ${KEY}\n` } };
  const first = await app.owner('catalog.add', input);
  const second = await app.owner('catalog.add', input);
  expect(first).toMatchObject({ name: 'notes', toolCount: 2, health: { state: 'ok' } });
  expect(second).toMatchObject({ name: 'notes 2', definition: { key: 'notes' } });
  expect(server.calls()).toEqual([]);

  await app.owner('connection.remove', { connection: first.id });
  expect((await app.owner('definition.list', {})).definitions).toHaveLength(1);
  await app.owner('connection.remove', { connection: second.id });
  expect((await app.owner('definition.list', {})).definitions).toEqual([]);
});

test('a registered or disabled definition outlives its connections', async () => {
  const app = await anInstallation();
  addRecipe(app.home, 'notes', (await scriptedHttpServer({ tools })).url);
  await app.connect('notes');
  const added = await app.owner('catalog.add', { recipe: 'notes' });
  expect(added.definition.key).toBe('notes-2');
  await app.owner('definition.set', { key: 'notes-2', enabled: false });
  await app.owner('connection.remove', { connection: added.id });
  await app.owner('connection.remove', { connection: 'notes' });
  expect((await app.owner('definition.list', {})).definitions).toHaveLength(2);
  await refused('conflict', app.owner('catalog.add', { recipe: 'notes' }));
});

test('a refusal leaves nothing half made', async () => {
  const app = await anInstallation({ vault: LOCKED_VAULT });
  const { url } = await scriptedHttpServer({ tools });
  addRecipe(app.home, 'keyed', url, TOKEN_RECIPE);
  addRecipe(app.home, 'consent', url, { auth: 'oauth' });
  addRecipe(app.home, 'open', url);
  await refused('locked', app.owner('catalog.add', { recipe: 'keyed', secrets: { bearer: KEY } }));
  await refused('locked', app.owner('catalog.add', { recipe: 'consent' }));
  await refused('not_found', app.owner('catalog.add', { recipe: 'open', environment: 'absent' }));
  expect((await app.owner('definition.list', {})).definitions).toEqual([]);
  expect((await app.owner('connection.list', {})).connections).toEqual([]);
  expect((await app.owner('catalog.add', { recipe: 'open' })).toolCount).toBe(2);
});

test('a definition is visible where it was added, and everywhere if the owner added it', async () => {
  const app = await anInstallation({ resolver });
  const [admin, reader] = [await app.addMember('admin', 'admin'), await app.addMember('reader')];
  await app.owner('account.add', { username: 'outsider' });
  for (const key of ['team', 'own']) addRecipe(app.home, key, `https://${key}.test/mcp`);
  addRecipe(app.home, 'wide', (await scriptedHttpServer({ tools })).url);
  await app.owner('catalog.add', { recipe: 'wide' });
  await admin('catalog.add', { recipe: 'team' });
  await reader('catalog.add', { recipe: 'own', personal: true });
  await refused('forbidden', reader('catalog.add', { recipe: 'own' }));

  const seenBy = async (username: string) =>
    (await app.as(username)('definition.list', {})).definitions.map(({ name }) => name);
  expect(await seenBy('reader')).toEqual(['own', 'team', 'wide']);
  expect(await seenBy('owner')).toEqual(['team', 'wide']);
  expect(await seenBy('outsider')).toEqual(['wide']);
});

test('with self-service off, only the owner adds servers', async () => {
  const app = await anInstallation({ resolver });
  const admin = await app.addMember('admin', 'admin');
  addRecipe(app.home, 'team', 'https://team.test/mcp');
  addRecipe(app.home, 'local', (await scriptedHttpServer({ tools })).url);
  await app.owner('policy.set', { selfService: false });
  await refused('forbidden', admin('catalog.add', { recipe: 'team' }));
  await refused('forbidden', admin('catalog.add', { recipe: 'team', personal: true }));
  await refused('forbidden', admin('server.find', { url: 'https://team.test/mcp' }));
  await app.owner('catalog.add', { recipe: 'local' });
  await app.owner('policy.set', { selfService: true });
  expect((await admin('catalog.add', { recipe: 'team' })).name).toBe('team');
});

test('the CLI adds by recipe and by URL, with secrets from standard input', async () => {
  const { url } = await scriptedHttpServer({ tools, bearer: KEY });
  const cli = await anInstalledCli(async ({ home }) => addRecipe(home, 'notes', url, TOKEN_RECIPE));
  const env = { BRAINCAT_KEYCHAIN: 'off', BRAINCAT_PASSPHRASE: 'a passphrase for tests' };
  const byRecipe = await cli.json(['catalog', 'add', 'notes'], { env, input: `${KEY}\n` });
  const byUrl = await cli.json(
    ['catalog', 'add-url', 'wiki', url, '--header', 'X-Team', 'Authorization'],
    { env, input: `blue\r\nBearer ${KEY}\r\n` },
  );
  expect([byRecipe, byUrl]).toMatchObject([{ toolCount: 2 }, { health: { state: 'ok' } }]);
  expect(await cli.json(['policy', 'self-service', 'off'])).toEqual({ selfService: false });
}, 60_000);

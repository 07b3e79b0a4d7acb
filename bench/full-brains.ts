import { randomUUID } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { aManifest, aTool } from '#fixtures/manifests/builders.ts';
import type { Client } from '#shared/client.ts';
import { LIMITS } from '#shared/limits.ts';
import type { Tool } from '#shared/manifest.ts';
import type { BenchFolder, Serving } from './folder.ts';

const TOOLS_PER_CONNECTION = 50;

export function numbered(prefix: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${prefix}-${index}`);
}

/** About 1 KB, which is typical of real servers. */
export function typicalTool(name: string): Tool {
  const parameter = { type: 'string', description: 'Says which record is meant. '.repeat(3) };
  const properties = Object.fromEntries(numbered('field', 5).map((field) => [field, parameter]));
  return aTool(name, {
    description: 'Looks a record up, and returns the fields that were asked for. '.repeat(5),
    inputSchema: { type: 'object', properties },
  });
}

function addBrains(database: Database, names: string[]): void {
  const insert = database.prepare('INSERT INTO brains (id, name, name_key) VALUES (?, ?, ?)');
  for (const name of names) insert.run(randomUUID(), name, name);
  database.exec(`INSERT OR IGNORE INTO members (account_id, brain_id, role)
    SELECT accounts.id, brains.id, iif(is_owner, 'owner', 'reader') FROM accounts, brains`);
}

async function fillBrain(owner: Client, brain: string, connections: string[]): Promise<void> {
  for (const name of connections) await owner('connection.add', { brain, name, definition: name });
  for (const [index, name] of numbered('profile', LIMITS.profilesPerBrain).entries()) {
    const held = [...connections, ...connections].slice(
      index,
      index + LIMITS.connectionsPerProfile,
    );
    await owner('profile.create', { brain, name, connections: held });
  }
}

function grantUseToAll(database: Database): void {
  database.exec(`INSERT INTO grants (profile_id, kind, subject, can_use, can_manage, can_share)
    SELECT profiles.id, 'user', accounts.id, 1, 0, 0 FROM profiles, accounts`);
}

/** Serves `count` Brains, the first named `main`, each at every limit. */
export async function serveFullBrains(folder: BenchFolder, count: number): Promise<Serving> {
  const connectors = numbered('server', LIMITS.connectionsPerBrain);
  const tools = numbered('tool', TOOLS_PER_CONNECTION).map(typicalTool);
  const others = numbered('brain', count - 1);

  let { owner } = await folder.init();
  for (const username of numbered('member', LIMITS.grantsPerProfile - 1)) {
    await owner('account.add', { username });
  }
  for (const key of connectors) {
    await owner('definition.import', { text: JSON.stringify(aManifest(key, { tools })) });
  }
  await folder.stop();
  folder.fill((database) => addBrains(database, others));

  ({ owner } = await folder.serve());
  for (const brain of ['main', ...others]) await fillBrain(owner, brain, connectors);
  await folder.stop();
  folder.fill(grantUseToAll);
  return folder.serve();
}

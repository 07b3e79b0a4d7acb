import assert from 'node:assert/strict';
import { join } from 'node:path';
import { CALL_LOG_MIGRATIONS } from '#electron/runtime/log-format.ts';
import { type Queued, writeCalls } from '#electron/runtime/log-writes.ts';
import { appendAudit, appendedCount } from '#electron/store/audit-chain.ts';
import { CALL_LOG_FILE } from '#electron/store/files.ts';
import { openStore } from '#electron/store/open.ts';
import { Store } from '#electron/store/store.ts';
import { BenchFolder, OWNER, type Serving } from './folder.ts';
import { figure, median, race, report, timed } from './measure.ts';
import { pastLimits, SMALL_HEAP } from './past-limits.ts';

const FEW = 1000;
const MANY = 1_000_000;
const STARTS = 15;
const target = { atMost: 1.5 };

/** One entry a second up to now, which is within the call log's retention. */
const timeOf = (entry: number, entries: number): number => Date.now() - (entries - entry) * 1000;

function fillAudit(store: Store, brainId: string, entries: number): void {
  const facts = {
    brainId,
    actor: OWNER.username,
    via: 'cli',
    action: 'profile.update',
    detail: '{}',
  };
  for (let entry = appendedCount(store); entry < entries; entry += 1) {
    appendAudit(store, { ...facts, at: timeOf(entry, entries), target: `profile-${entry % 100}` });
  }
}

function aCall(at: number, brainId: string, accountId: string): Queued {
  const what = { connectionId: 'notes', connection: 'notes', personal: false, tool: 'echo' };
  const how = { decision: 'allowed', outcome: 'ok', code: null, durationMs: 12 } as const;
  return { at, brainId, accountId, actor: OWNER.username, device: 'laptop', ...what, ...how };
}

async function fill(folder: BenchFolder, entries: number): Promise<void> {
  const { owner } = await folder.init();
  await owner('activity.configure', { retentionEntries: MANY });
  const [brain] = (await owner('brain.list', {})).brains;
  const [account] = (await owner('account.list', {})).accounts;
  assert(brain && account);
  await folder.stop();

  folder.fill((database) => fillAudit(new Store(database), brain.id, entries));
  const path = join(folder.home, CALL_LOG_FILE);
  const log = openStore({ path, migrations: CALL_LOG_MIGRATIONS, synchronous: 'NORMAL' });
  for (let done = 0; done < entries; done += FEW) {
    const times = Array.from({ length: FEW }, (_, index) => timeOf(done + index, entries));
    writeCalls(
      log,
      times.map((at) => aCall(at, brain.id, account.id)),
    );
  }
  log.close();
}

async function startUp(folder: BenchFolder): Promise<number> {
  const time = await timed(async () => (await folder.serve()).owner('brain.list', {}));
  await folder.stop();
  return time;
}

async function compareHistories(): Promise<void> {
  await using few = new BenchFolder();
  await using many = new BenchFolder();
  await fill(few, FEW);
  await fill(many, MANY);

  const starts = { many: [] as number[], few: [] as number[] };
  for (let round = 0; round < STARTS; round += 1) {
    starts.many.push(await startUp(many));
    starts.few.push(await startUp(few));
  }
  console.log(`  ${figure(MANY)} audit entries and as many calls, against ${figure(FEW)}`);
  report({ what: 'start-up', ours: median(starts.many), baseline: median(starts.few), target });

  const [large, small] = [await many.serve(), await few.serve()];
  for (const method of ['audit.list', 'activity.log'] as const) {
    const firstPage =
      ({ owner }: Serving) =>
      async (): Promise<void> =>
        assert.equal((await owner(method, {})).entries.length, 50);
    const times = await race(
      { ours: firstPage(large), baseline: firstPage(small) },
      { rounds: 30, burst: 10 },
    );
    report({ what: `first page of ${method}`, ...times, target });
  }
}

async function timeRefusals(): Promise<void> {
  await using folder = new BenchFolder({ NODE_OPTIONS: SMALL_HEAP });
  const attempts = await pastLimits(await folder.init());
  console.log('  Refusals under a 512 MB heap, the slowest of three, against one second');
  for (const [limit, attempt] of Object.entries(attempts)) {
    const once = (): Promise<number> =>
      timed(async () => assert((await attempt()).includes(limit)));
    const ours = Math.max(await once(), await once(), await once());
    report({ what: `past ${limit}`, ours, baseline: 1000, target: { atMost: 1 } });
  }
}

export async function benchScale(): Promise<void> {
  await compareHistories();
  await timeRefusals();
}

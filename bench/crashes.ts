import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '#shared/client.ts';
import { Refusal } from '#shared/errors.ts';
import { BenchFolder } from './folder.ts';

const WRITERS = 4;
const LONGEST_LIFE_MS = 120;
const KILLS_A_REPORT = 25;

interface Survival {
  acknowledged: number;
  /** Changes that were committed, but whose reply the kill cut off. */
  unanswered: number;
}

/** Adds environments until the service is gone. */
async function write(owner: Client, prefix: string, acknowledged: Set<string>): Promise<void> {
  try {
    for (let turn = 0; ; turn += 1) {
      const { name } = await owner('environment.add', { name: `${prefix}-${turn}` });
      acknowledged.add(name);
    }
  } catch (error) {
    if (!(error instanceof Refusal && error.code === 'unreachable')) throw error;
  }
}

/** Returns how many environments there are. */
async function checkSurvivors(
  owner: Client,
  acknowledged: Set<string>,
  entriesBefore: number,
): Promise<number> {
  const { environments } = await owner('environment.list', {});
  const found = new Set(environments.map(({ name }) => name));
  assert.deepEqual(
    [...acknowledged].filter((name) => !found.has(name)),
    [],
    'changes were lost',
  );
  const { fault, entries } = await owner('audit.verify', {});
  assert.equal(fault, null);
  assert.equal(entries - entriesBefore, found.size, 'each change has one audit entry');
  return found.size;
}

/** Kills the service while it writes, and checks it after each kill. Throws at the first loss. */
export async function surviveKills(kills: number, seed: number): Promise<Survival> {
  await using folder = new BenchFolder();
  let serving = await folder.init();
  const { entries } = await serving.owner('audit.verify', {});
  const acknowledged = new Set<string>();
  let found = 0;

  for (let round = 1; round <= kills; round += 1) {
    const life = hash('sha256', `${seed} ${round}`, 'buffer').readUInt32BE() % LONGEST_LIFE_MS;
    const { owner, pid } = serving;
    // The clock starts once the service is writing, however busy the machine is.
    acknowledged.add((await owner('environment.add', { name: `round-${round}` })).name);
    const writers = Array.from({ length: WRITERS }, (_, writer) =>
      write(owner, `${round}-${writer}`, acknowledged),
    );
    await Promise.all([...writers, sleep(life).then(() => process.kill(pid, 'SIGKILL'))]);
    await folder.stop();
    serving = await folder.serve();
    found = await checkSurvivors(serving.owner, acknowledged, entries);
    if (round % KILLS_A_REPORT === 0) console.log(`  ${round} kills survived`);
  }

  await folder.stop();
  folder.fill((database) =>
    assert.equal(database.pragma('integrity_check', { simple: true }), 'ok'),
  );
  return { acknowledged: acknowledged.size, unanswered: found - acknowledged.size };
}

export async function benchCrashes(): Promise<void> {
  const kills = 200;
  const seed = Number(process.env.SEED ?? 1);
  const { acknowledged, unanswered } = await surviveKills(kills, seed);
  console.log(`  ${kills} SIGKILLs during writes (SEED=${seed}), with a valid audit after each`);
  console.log(`  ${acknowledged} changes acknowledged and none lost`);
  console.log(`  ${unanswered} more were committed as the kill cut off their reply`);
}

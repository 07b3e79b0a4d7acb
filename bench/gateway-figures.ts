// Run by gateway.ts, with the path of mcp-hub if that may run.
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { BenchFolder } from './folder.ts';
import { direct, gateway, hub, type Path, prepareGateway, Servers } from './gateway-paths.ts';
import { figure, median, race, report, timed } from './measure.ts';

/** `BENCH_QUICK=1` only proves that the suite works. */
const SIZE = process.env.BENCH_QUICK
  ? { starts: 1, rounds: 4, batch: 500, long: 5000, settleMs: 200 }
  : { starts: 5, rounds: 50, batch: 5000, long: 100_000, settleMs: 3000 };
const AT_ONCE = 16;
const BATCHES = 5;

const FIGURES = {
  p50: { what: 'Call p50', unit: 'ms', target: { atMost: 0.5 } },
  rate: { what: `Calls a second, ${AT_ONCE} at once`, unit: '/s', target: { atLeast: 3 } },
  list: { what: 'First list of 20 × 50 tools', unit: 'ms', target: { atMost: 0.6 } },
  idle: { what: 'Idle memory, with what it started', unit: 'MB', target: { atMost: 0.2 } },
} as const;

interface Contender {
  name: string;
  open: () => Promise<Path>;
  samples: Record<keyof typeof FIGURES, number[]>;
}

function contender(name: string, open: Contender['open']): Contender {
  return { name, open, samples: { p50: [], rate: [], list: [], idle: [] } };
}

/** The resident memory of these processes and all their descendants. */
function megabytes(pids: number[]): number {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' });
  const rows = table
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/).map(Number));
  const family = new Set(pids);
  for (const member of family) {
    for (const [pid = 0, parent] of rows) if (parent === member) family.add(pid);
  }
  return rows.reduce((sum, [pid = 0, , kib = 0]) => sum + (family.has(pid) ? kib : 0), 0) / 1024;
}

async function callsASecond(path: Path, calls: number): Promise<number> {
  let left = calls;
  async function work(): Promise<void> {
    while (left-- > 0) await path.call();
  }
  return (1000 * calls) / (await timed(() => Promise.all(Array.from({ length: AT_ONCE }, work))));
}

async function measureStart({ name, open, samples }: Contender, servers: Servers): Promise<void> {
  const [startsBefore, start] = [servers.starts, performance.now()];
  const path = await open();
  samples.list.push(performance.now() - start);
  await sleep(SIZE.settleMs);
  samples.idle.push(megabytes(path.pids));
  await path.close();
  await sleep(SIZE.settleMs);
  if (name === 'gateway' && servers.starts > startsBefore)
    throw new Error('Listing started a server.');
}

async function measureCalls(contenders: Contender[]): Promise<void> {
  const paths = new Map<Contender, Path>();
  try {
    for (const each of contenders) paths.set(each, await each.open());
    const cases = [...paths].map(([{ name }, path]) => [name, () => path.call()] as const);
    const p50 = await race(Object.fromEntries(cases), { rounds: SIZE.rounds });
    for (const { name, samples } of contenders) samples.p50.push(p50[name] ?? NaN);
    for (let batch = 0; batch < BATCHES; batch += 1) {
      for (const [{ samples }, path] of paths)
        samples.rate.push(await callsASecond(path, SIZE.batch));
    }
  } finally {
    for (const path of paths.values()) await path.close();
  }
}

async function memoryOverCalls({ open }: Contender): Promise<string> {
  const path = await open();
  const sizes: number[] = [];
  try {
    for (let step = 0; step < 10; step += 1) {
      await callsASecond(path, SIZE.long / 10);
      sizes.push(megabytes(path.pids));
    }
  } finally {
    await path.close();
  }
  return `Memory at each tenth of ${figure(SIZE.long)} calls: ${sizes.map(figure).join(', ')} MB`;
}

function print(all: Contender[], ours: Contender, peer: Contender | undefined): void {
  const keys = Object.keys(FIGURES) as (keyof typeof FIGURES)[];
  console.log(`  ${''.padEnd(46)}${all.map(({ name }) => name.padStart(10)).join('')}`);
  for (const key of keys) {
    const cells = all.map(({ samples }) => figure(median(samples[key])).padStart(10));
    console.log(`  ${FIGURES[key].what.padEnd(46)}${cells.join('')} ${FIGURES[key].unit}`);
  }
  if (!peer) return;
  console.log(`\n  The gateway against ${peer.name}`);
  for (const key of keys) {
    report({
      ...FIGURES[key],
      ours: median(ours.samples[key]),
      baseline: median(peer.samples[key]),
    });
  }
}

async function main(hubProgram: string | undefined): Promise<void> {
  using servers = new Servers();
  await using folder = new BenchFolder();
  const token = await prepareGateway(folder, servers);
  const ours = contender('gateway', () => gateway(folder.home, token));
  const peer = hubProgram ? contender('mcp-hub', () => hub(hubProgram, servers)) : undefined;
  const all = [contender('direct', () => direct(servers)), ours, ...(peer ? [peer] : [])];

  for (let round = 0; round < SIZE.starts; round += 1) {
    for (const each of all) await measureStart(each, servers);
  }
  await measureCalls(all);
  print(all, ours, peer);
  console.log(`\n  ${await memoryOverCalls(ours)}`);
}

await main(process.argv[2]);

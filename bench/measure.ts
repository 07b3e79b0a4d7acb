export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * The median milliseconds of each case. The cases take turns in short bursts, so that whatever
 * else the machine does slows them alike. The first tenth of the rounds only warms up.
 */
export async function race<Name extends string>(
  cases: Record<Name, () => Promise<unknown>>,
  { rounds = 100, burst = 50 } = {},
): Promise<Record<Name, number>> {
  const names = Object.keys(cases) as Name[];
  const samples = new Map(names.map((name): [Name, number[]] => [name, []]));
  for (let round = 0; round < rounds; round += 1) {
    for (const [name, times] of samples) {
      for (let turn = 0; turn < burst; turn += 1) {
        const time = await timed(cases[name]);
        if (round >= rounds / 10) times.push(time);
      }
    }
  }
  const medians = Array.from(samples, ([name, times]) => [name, median(times)]);
  return Object.fromEntries(medians) as Record<Name, number>;
}

interface Comparison {
  what: string;
  ours: number;
  baseline: number;
  unit?: string;
  /** The bound on `ours / baseline`. */
  target: { atMost: number } | { atLeast: number };
}

/** Prints a figure beside its baseline. A missed target is reported, and fails nothing. */
export function report({ what, ours, baseline, unit = 'ms', target }: Comparison): void {
  const ratio = ours / baseline;
  const [bound, met] =
    'atMost' in target
      ? [`≤ ${target.atMost}`, ratio <= target.atMost]
      : [`≥ ${target.atLeast}`, ratio >= target.atLeast];
  const figures = `${figure(ours)} against ${figure(baseline)} ${unit}`;
  const verdict = `${ratio.toFixed(2)}× (target ${bound}: ${met ? 'met' : 'MISSED'})`;
  console.log(`  ${what.padEnd(50)}${figures.padEnd(30)}${verdict}`);
}

export function figure(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

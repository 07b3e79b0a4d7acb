import { anEntry, TestRegistry } from '#fixtures/registry.ts';
import { discoveryRequest } from './discovery.ts';
import { BenchFolder } from './folder.ts';
import { serveFullBrains } from './full-brains.ts';
import { poster } from './http.ts';
import { figure, median, race, report, timed } from './measure.ts';

const ENTRIES = 30_000;
const TOPICS = `search database calendar weather payments issues documents browser files images
  analytics security storage messages contacts maps music finance deploy monitoring`.split(/\s+/);

const QUERIES = {
  'a vendor': 'vendor12340',
  'one letter': 's',
  'a word in every entry': 'manage',
  'two common words': 'search data',
};

function madeUp(number: number): ReturnType<typeof anEntry> {
  const topic = (place: number): string => TOPICS[Math.floor(number / place) % TOPICS.length] ?? '';
  const namespace = number % 5 === 0 ? `example.vendor${number}` : `io.github.account${number}`;
  const description = `Lets an assistant manage ${topic(20)} and ${topic(400)} with tool${number}.`;
  const url = `https://mcp.vendor${number}.example/mcp`;
  return anEntry(`${namespace}/${topic(1)}-mcp`, url, { description });
}

export async function benchRegistry(): Promise<void> {
  await using registry = await TestRegistry.start(
    Array.from({ length: ENTRIES }, (_, n) => madeUp(n)),
  );
  await using folder = new BenchFolder();
  const serving = await serveFullBrains(folder, 1);
  const page = await discoveryRequest(serving);
  await serving.owner('registry.configure', { url: registry.url });
  await page();

  const sync = { isDone: false };
  const syncing = timed(() => serving.owner('registry.sync', {})).finally(
    () => (sync.isDone = true),
  );
  const answers: number[] = [];
  while (!sync.isDone) answers.push(await timed(page));
  const seconds = figure((await syncing) / 1000);
  const { entries } = await serving.owner('registry.status', {});
  const slowest = figure(answers.reduce((most, time) => Math.max(most, time)));
  console.log(
    `  A sync of ${entries} entries took ${seconds} s. Meanwhile ${answers.length} pages`,
  );
  console.log(`  were answered: median ${figure(median(answers))} ms, slowest ${slowest} ms.`);

  const headers = { authorization: `Bearer ${serving.operatorToken}` };
  for (const [what, text] of Object.entries(QUERIES)) {
    const search = poster({ socketPath: serving.socket }, 'registry.search', { text }, headers);
    const { search: ours, page: baseline } = await race(
      { search, page },
      { rounds: 20, burst: 20 },
    );
    report({ what: `Search for ${what}, against a page`, ours, baseline, target: { atMost: 10 } });
  }
}

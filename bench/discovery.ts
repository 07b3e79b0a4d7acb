import { join } from 'node:path';
import { sendOverSocket } from '#electron/http/socket-client.ts';
import { createClient } from '#shared/client.ts';
import { BenchFolder, OWNER, type Serving } from './folder.ts';
import { serveFullBrains } from './full-brains.ts';
import { bareServer, poster } from './http.ts';
import { race, report } from './measure.ts';

type Request = () => Promise<Buffer>;

/** A device asks for a page from the middle of a profile, which spans two connections. */
export async function discoveryRequest({ owner, socket }: Serving): Promise<Request> {
  const { token } = await owner('device.create', { name: 'bench' });
  const device = createClient(sendOverSocket(socket, token));
  const { id } = await device('operation.open', { brain: 'main', kind: 'context' });
  const input = { brain: 'main', profile: 'profile-50', operation: id, offset: 540 };
  return poster({ socketPath: socket }, 'tools.discover', input, {
    authorization: `Bearer ${token}`,
  });
}

async function pollRequest(serving: Serving): Promise<Request> {
  const url = new URL('/v1/session.signIn', serving.url ?? '');
  const { headers } = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(OWNER),
  });
  const cookie = headers.get('set-cookie')?.split(';')[0] ?? '';
  return poster({ host: url.hostname, port: Number(url.port) }, 'changes.poll', {}, { cookie });
}

export async function benchDiscovery(): Promise<void> {
  await using oneFolder = new BenchFolder();
  await using tenFolder = new BenchFolder();
  const one = await serveFullBrains(oneFolder, 1);
  const ten = await serveFullBrains(tenFolder, 10);
  const page = await discoveryRequest(one);
  const poll = await pollRequest(one);
  const pageBytes = await page();
  using pageServer = await bareServer(pageBytes, join(oneFolder.home, 'bare.sock'));
  using pollServer = await bareServer(await poll());

  const times = await race({
    page,
    barePage: poster(pageServer, 'bare', {}),
    pageOfTen: await discoveryRequest(ten),
    poll,
    barePoll: poster(pollServer, 'bare', {}),
    pollOfTen: await pollRequest(ten),
  });
  const size = `${Math.round(pageBytes.length / 1024)} KiB`;
  const comparisons = [
    [`A page of ${size}, against bare HTTP`, times.page, times.barePage, 3],
    ['An unchanged poll, against bare HTTP', times.poll, times.barePoll, 2],
    ['A page with ten full Brains, against one', times.pageOfTen, times.page, 1.5],
    ['A poll with ten full Brains, against one', times.pollOfTen, times.poll, 1.5],
  ] as const;
  for (const [what, ours, baseline, atMost] of comparisons) {
    report({ what, ours, baseline, target: { atMost } });
  }
}

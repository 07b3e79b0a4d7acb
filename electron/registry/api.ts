import { z } from 'zod';
import { Refusal } from '#shared/errors.ts';
import { type Entry, readEntry } from './entry.ts';
import type { Mirror } from './mirror.ts';
import { type Answer, ask, type Peer, peerFault } from './request.ts';

const TIMEOUT_MS = 30_000;
const PAGE_SIZE = 100;
const MOST_PAGES = 2000;
const MOST_ENTRIES = PAGE_SIZE * MOST_PAGES;

/** A change that was being written as a pass began is read by the next. */
const OVERLAP_MS = 5 * 60_000;

const page = z.object({
  servers: z.array(z.unknown()).max(100 * PAGE_SIZE),
  metadata: z.object({ nextCursor: z.string().max(2048).nullish() }).nullish(),
});

function unexpected(registry: Peer, { status }: Answer): Refusal {
  if (status >= 500 || status === 429) {
    return peerFault(registry, `answered with status ${status}. Try again later.`);
  }
  return peerFault(registry, `did not answer as a registry does (${status}). Check its address.`);
}

/** The latest version of an entry. Null if it is gone. */
export async function readLive(registry: Peer, name: string): Promise<Entry | null> {
  const path = `/v0.1/servers/${encodeURIComponent(name)}/versions/latest`;
  const answer = await ask(registry, path, TIMEOUT_MS);
  if (answer.status === 404) return null;
  const entry = answer.status === 200 ? readEntry(answer.body) : null;
  if (entry?.name !== name) throw unexpected(registry, answer);
  return entry.status === 'deleted' ? null : entry;
}

function listPath(since: string | undefined, cursor: string | undefined): string {
  const query = new URLSearchParams({ limit: String(PAGE_SIZE) });
  // Changes are read for all versions, since a deleted one may no longer count as the latest.
  if (since) query.set('updated_since', since);
  else query.set('version', 'latest');
  if (cursor) query.set('cursor', cursor);
  return `/v0.1/servers?${query.toString()}`;
}

function startOf({ headers }: Answer, now: number): string {
  const registryTime = Date.parse(headers.get('date') ?? '') || now;
  return new Date(registryTime - OVERLAP_MS).toISOString();
}

/** Reads what changed since the last pass. Each page is kept with its cursor, to resume from. */
export async function pull(registry: Peer, mirror: Mirror, clock: () => number): Promise<void> {
  const cursors = new Set<string>();
  while (cursors.size < MOST_PAGES && mirror.size < MOST_ENTRIES) {
    const { since, pass, skipped = 0 } = mirror.progress;
    const answer = await ask(registry, listPath(since, pass?.cursor), TIMEOUT_MS);
    registry.signal.throwIfAborted();
    const listed = answer.status === 200 ? page.safeParse(answer.body).data : undefined;
    if (!listed) {
      const cursorExpired = answer.status === 400 || answer.status === 422;
      if (cursorExpired) mirror.record([], { pass: undefined });
      throw unexpected(registry, answer);
    }

    const entries = listed.servers.map(readEntry).filter((entry) => entry !== null);
    const tally = { skipped: (pass ? skipped : 0) + listed.servers.length - entries.length };
    const startedAt = pass?.startedAt ?? startOf(answer, clock());
    const cursor = listed.metadata?.nextCursor;
    if (!cursor) {
      mirror.record(entries, { ...tally, pass: undefined, since: startedAt, syncedAt: clock() });
      return;
    }
    if (cursors.has(cursor)) throw peerFault(registry, 'repeats its pages. Try again later.');
    cursors.add(cursor);
    mirror.record(entries, { ...tally, pass: { cursor, startedAt } });
  }
  const limits = `${MOST_ENTRIES} entries or ${MOST_PAGES} pages`;
  throw new Refusal('capacity', `The registry is past the limit of ${limits}. Use a smaller one.`);
}

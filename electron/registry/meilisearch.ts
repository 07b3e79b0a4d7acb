import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { CommunityServer } from '#shared/contract/registry.ts';
import { sha256 } from './entry.ts';
import type { Mirror } from './mirror.ts';
import { queryWords, searchable } from './ranking.ts';
import { type Answer, ask, type Peer, peerFault } from './request.ts';

const SEARCH_TIMEOUT_MS = 3000;
const WRITE_TIMEOUT_MS = 30_000;
const TASK_POLL_MS = 100;
const TASK_POLLS = 3000;
const BATCH = 1000;
const CANDIDATES = 60;

const enqueued = z.object({ taskUid: z.int() });
const task = z.object({
  status: z.string(),
  error: z.object({ code: z.string().regex(/^\w{1,80}$/) }).nullish(),
});
const hits = z.object({ hits: z.array(z.object({ entry: z.string() })).max(CANDIDATES) });
const listing = z.object({ total: z.int() });

/** An entry's name holds characters that a document's id may not. */
function documentOf(server: CommunityServer): object {
  return { id: sha256(server.name), entry: server.name, ...searchable(server) };
}

/** A team's Meilisearch. It only names entries: what is shown of them comes from the mirror. */
export class Meilisearch {
  readonly #peer: Peer;
  readonly #key: string | null;
  readonly #mirror: Mirror;
  readonly #index: string;

  constructor(peer: Peer, key: string | null, mirror: Mirror) {
    this.#peer = peer;
    this.#key = key;
    this.#mirror = mirror;
    this.#index = `/indexes/braincat-${sha256(mirror.progress.url ?? '').slice(0, 12)}`;
  }

  async candidates(text: string): Promise<CommunityServer[]> {
    const q = queryWords(text).join(' ');
    if (q === '') return [];
    const query = { q, limit: CANDIDATES, matchingStrategy: 'all' };
    const answer = await this.#send('POST', `${this.#index}/search`, query, SEARCH_TIMEOUT_MS);
    const names = new Set([text, ...this.#read(answer, hits).hits.map(({ entry }) => entry)]);
    return [...names].flatMap((name) => this.#mirror.find(name) ?? []);
  }

  /** Sends what has changed, or everything to an index that is new or has lost entries. */
  async update(): Promise<void> {
    const mirror = this.#mirror;
    const { url } = this.#peer;
    const isKnown = mirror.progress.sentTo === url;
    if (isKnown) await this.#sendUnsent();
    if (isKnown && (await this.#size()) >= mirror.size) return;

    await this.#write('PATCH', 'settings', { searchableAttributes: ['publisher', 'name', 'rest'] });
    mirror.markAllUnsent();
    await this.#sendUnsent();
    mirror.record([], { sentTo: url });
  }

  async #size(): Promise<number> {
    const answer = await this.#send('GET', `${this.#index}/documents?limit=1`);
    return answer.status === 404 ? 0 : this.#read(answer, listing).total;
  }

  async #sendUnsent(): Promise<void> {
    const mirror = this.#mirror;
    for (let names = mirror.unsent(BATCH); names.length > 0; names = mirror.unsent(BATCH)) {
      const documents = names.flatMap((name) => mirror.find(name) ?? []).map(documentOf);
      const gone = names.filter((name) => !mirror.find(name)).map(sha256);
      // Even with no documents, since it creates the index that a deletion needs.
      await this.#write('POST', 'documents?primaryKey=id', documents);
      if (gone.length > 0) await this.#write('POST', 'documents/delete-batch', gone);
      mirror.markSent(names);
    }
  }

  /** Meilisearch accepts a write at once. Only its task tells whether it was carried out. */
  async #write(method: string, path: string, body: object): Promise<void> {
    const accepted = await this.#send(method, `${this.#index}/${path}`, body);
    const { taskUid } = this.#read(accepted, enqueued);
    for (let poll = 0; poll < TASK_POLLS; poll += 1) {
      const { status, error } = this.#read(await this.#send('GET', `/tasks/${taskUid}`), task);
      if (status === 'succeeded') return;
      if (status !== 'enqueued' && status !== 'processing') {
        const cause = error?.code ?? 'cancelled';
        throw peerFault(this.#peer, `did not index the list (${cause}). See its task ${taskUid}.`);
      }
      await sleep(TASK_POLL_MS);
    }
    throw peerFault(this.#peer, `has not finished its task ${taskUid}. Sync again later.`);
  }

  #send(method: string, path: string, body?: object, ms = WRITE_TIMEOUT_MS): Promise<Answer> {
    const headers = new Headers({ 'content-type': 'application/json' });
    if (this.#key) headers.set('authorization', `Bearer ${this.#key}`);
    return ask(this.#peer, path, ms, { method, headers, body: JSON.stringify(body) });
  }

  #read<Body>({ status, body }: Answer, schema: z.ZodType<Body>): Body {
    const parsed = schema.safeParse(body);
    if (status < 300 && parsed.success) return parsed.data;
    if (status === 401 || status === 403) {
      throw peerFault(this.#peer, 'refused the key. The owner can enter another in Settings.');
    }
    throw peerFault(this.#peer, `gave no usable answer (${status}). Check its address, and sync.`);
  }
}

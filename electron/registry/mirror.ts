import type { Store } from '#electron/store/store.ts';
import type { CommunityServer } from '#shared/contract/registry.ts';
import type { Entry } from './entry.ts';
import { openMirrorFile } from './mirror-file.ts';
import { MOST_RESULTS, queryWords, searchable } from './ranking.ts';
import { summaryOf } from './summary.ts';

export interface Progress {
  /** The registry that the entries came from. */
  url?: string;
  /** The mirror holds every change before this instant of the registry's clock. */
  since?: string;
  /** A pass that is under way, or was interrupted. */
  pass?: { cursor: string; startedAt: string };
  syncedAt?: number;
  skipped?: number;
  /** The Meilisearch that holds every entry but the unsent ones. */
  sentTo?: string;
}

/**
 * Ids are given out in three bands: verified, other, deprecated. FTS5 yields matches by id, so a
 * search reads its best few and never scores the thousands that a short prefix matches.
 */
const BAND = 2 ** 40;

function bandOf({ deprecated, verified }: CommunityServer): number {
  if (deprecated) return 2 * BAND;
  return verified ? 0 : BAND;
}

/** The local copy of the registry's list. It serves searches, and never an install. */
export class Mirror {
  readonly #store: Store;

  constructor(home: string | null) {
    this.#store = openMirrorFile(home);
  }

  get size(): number {
    const store = this.#store;
    return store.remember('size', () => store.count('SELECT count(*) FROM entries'));
  }

  get progress(): Progress {
    const store = this.#store;
    return store.remember('progress', () => {
      const [state = '{}'] = store.column<string>('SELECT state FROM progress');
      return JSON.parse(state) as Progress;
    });
  }

  /** Stores entries, and how far they bring the sync, together or not at all. */
  record(entries: Entry[], progress: Progress = {}): void {
    this.#store.transaction(() => {
      for (const entry of entries) this.#apply(entry);
      const state = JSON.stringify({ ...this.progress, ...progress });
      this.#store.run('UPDATE progress SET state = ?', state);
    });
  }

  /** Empties the mirror, unless it is a copy of that registry. */
  follow(url: string): void {
    if (this.progress.url === url) return;
    const store = this.#store;
    store.transaction(() => {
      store.run('DELETE FROM entries');
      store.run('DELETE FROM unsent');
      store.run(`INSERT INTO words (words) VALUES ('delete-all')`);
      store.run(`INSERT INTO names (names) VALUES ('delete-all')`);
      store.run('UPDATE progress SET state = ?', JSON.stringify({ url }));
    });
  }

  find(name: string): CommunityServer | undefined {
    return this.#summaries('SELECT summary FROM entries WHERE name = ?', name)[0];
  }

  remove(name: string): void {
    const store = this.#store;
    store.transaction(() => {
      const [id] = store.column<number>('DELETE FROM entries WHERE name = ? RETURNING id', name);
      if (id !== undefined) {
        store.run('DELETE FROM words WHERE rowid = ?', id);
        store.run('DELETE FROM names WHERE rowid = ?', id);
      }
      store.run('INSERT OR IGNORE INTO unsent VALUES (?)', name);
    });
  }

  /** Entries in which each word begins a word. The best are among them, for `rank` to order. */
  candidates(text: string): CommunityServer[] {
    const words = queryWords(text);
    const ids = new Set(this.#store.column<number>('SELECT id FROM entries WHERE name = ?', text));
    if (words.length > 0) this.#gather(words, ids);
    return this.#summaries(
      'SELECT summary FROM json_each(?) AS found CROSS JOIN entries ON entries.id = found.value',
      JSON.stringify([...ids]),
    );
  }

  unsent(limit: number): string[] {
    return this.#store.column<string>('SELECT name FROM unsent LIMIT ?', limit);
  }

  markSent(names: string[]): void {
    const sql = 'DELETE FROM unsent WHERE name IN (SELECT value FROM json_each(?))';
    this.#store.run(sql, JSON.stringify(names));
  }

  markAllUnsent(): void {
    this.#store.run('INSERT OR IGNORE INTO unsent SELECT name FROM entries');
  }

  close(): void {
    this.#store.close();
  }

  /** Adds matches to `ids`, from the most telling to the least, until there are enough. */
  #gather(words: string[], ids: Set<number>): void {
    const match = (table: 'names' | 'words', expression: string): number[] =>
      this.#store.column(
        `SELECT rowid FROM ${table} WHERE ${table} MATCH ? LIMIT ${MOST_RESULTS}`,
        expression,
      );
    const add = (found: number[]): void => found.forEach((id) => ids.add(id));
    const whole = words.map((word) => `"${word}"`);
    const all = whole.map((word) => `${word}*`).join(' ');
    const byPublisher = `publisher: (${whole.join(' OR ')})`;

    if (match('names', byPublisher).length > 0) add(match('words', `${byPublisher} AND (${all})`));
    // A whole word of a name can outrank the start of a publisher's, so both of these run.
    add(match('names', `publisher: (${all})`));
    add(match('names', `name: (${whole.join(' ')})`));
    if (ids.size < MOST_RESULTS) add(match('names', all));
    if (ids.size < MOST_RESULTS) add(match('words', all));
  }

  #summaries(sql: string, value: string): CommunityServer[] {
    return this.#store.column<string>(sql, value).map((row) => JSON.parse(row) as CommunityServer);
  }

  #apply(entry: Entry): void {
    const { name, status, isLatest, version } = entry;
    if (status === 'deleted') {
      if (isLatest || this.find(name)?.version === version) this.remove(name);
    } else if (isLatest) {
      this.remove(name);
      // One with neither an address nor a package cannot be installed.
      if (entry.remotes.length + entry.packages.length > 0) this.#insert(summaryOf(entry));
    }
  }

  #insert(server: CommunityServer): void {
    const store = this.#store;
    const band = bandOf(server);
    const last = 'SELECT id FROM entries WHERE id < ? ORDER BY id DESC LIMIT 1';
    const id = Math.max(band, store.count(last, band + BAND)) + 1;
    store.run('INSERT INTO entries VALUES (?, ?, ?)', id, server.name, JSON.stringify(server));
    const row = { id: BigInt(id), ...searchable(server) };
    store.run(
      'INSERT INTO words (rowid, publisher, name, rest) VALUES (@id, @publisher, @name, @rest)',
      row,
    );
    store.run('INSERT INTO names (rowid, publisher, name) VALUES (@id, @publisher, @name)', row);
  }
}

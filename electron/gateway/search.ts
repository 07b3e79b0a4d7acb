import { hash } from 'node:crypto';
import { openStore } from '#electron/store/open.ts';
import type { Store } from '#electron/store/store.ts';
import { named } from '#electron/store/values.ts';
import type { ToolMatch } from '#shared/contract/calls.ts';
import type { Output } from '#shared/contract/index.ts';
import type { Outlet } from './outlet.ts';
import type { Reach } from './reach.ts';

const MOST_INDEXED_CONNECTIONS = 400;
const SUMMARY_CHARACTERS = 240;
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu;
const HUMP = /(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u;

const INDEX = {
  name: 'words',
  sql: `CREATE VIRTUAL TABLE words USING fts5 (
    name, connection, description, exposed UNINDEXED, outlet UNINDEXED,
    tokenize = 'unicode61 remove_diacritics 2')`,
};
const IN_REACH = `SELECT exposed, outlet FROM words
  WHERE outlet IN (SELECT value FROM json_each(@outlets))`;
// A match in the name ranks above any number in the description.
const MATCHING = `${IN_REACH} AND words MATCH @expression
  ORDER BY bm25(words, 1, 0, 0) < 0 DESC, bm25(words, 10, 3, 1), exposed`;

interface Hit {
  exposed: string;
  outlet: string;
}

/** Keeps each word whole as well, so that `github` finds "GitHub". */
function withHumpsSplit(text: string): string {
  return text.replace(WORD, (word) => {
    const parts = word.split(HUMP);
    return parts.length > 1 ? `${word} ${parts.join(' ')}` : word;
  });
}

/** Only letters and digits get between the quotes, so no text is read as FTS5's syntax. */
function termsOf(query: string): string[] {
  const prefix = (word: string): string => `"${word.replace(/(?<=.{3})s$/i, '')}"*`;
  return [...new Set(query.normalize('NFC').match(WORD))].map(
    (word) => `(${prefix(word)} OR (${word.split(HUMP).map(prefix).join(' AND ')}))`,
  );
}

function summarise(description: string): string {
  const line = description.trim().replace(/\s+/g, ' ');
  if (line.length <= SUMMARY_CHARACTERS) return line;
  return `${line.slice(0, SUMMARY_CHARACTERS - 1).toWellFormed()}…`;
}

function keyOf({ connection, prefix }: Outlet): string {
  return `${connection.id} ${prefix}`;
}

/** An FTS5 index in memory. A connection enters it when first searched, and again once changed. */
export class ToolSearch {
  readonly #catalogue: Store;
  /** A digest of what each outlet was indexed with. */
  readonly #indexed = new Map<string, string>();
  #index: Store | undefined;

  constructor(catalogue: Store) {
    this.#catalogue = catalogue;
  }

  search(reach: Reach, query: string, limit: number): Output<'tools.search'> {
    const outlets = new Map([...reach.outlets.values()].map((outlet) => [keyOf(outlet), outlet]));
    if (this.#indexed.size > MOST_INDEXED_CONNECTIONS) this.close();
    this.#index ??= openStore({ path: null, migrations: [INDEX], synchronous: 'NORMAL' });
    for (const outlet of outlets.values()) this.#refresh(this.#index, outlet);

    const hits = find(this.#index, JSON.stringify([...outlets.keys()]), termsOf(query));
    const tools = hits.slice(0, limit).flatMap(({ exposed, outlet: key }): ToolMatch[] => {
      const outlet = outlets.get(key);
      const tool = outlet?.tools.get(exposed);
      if (!outlet || !tool) return [];
      const summary = summarise(this.#descriptionOf(tool.id));
      return [{ name: exposed, connection: named(outlet.connection), summary }];
    });
    return { tools, total: hits.length };
  }

  close(): void {
    this.#index?.close();
    this.#index = undefined;
    this.#indexed.clear();
  }

  #descriptionOf(toolId: number): string {
    const description = `SELECT json ->> 'description' FROM tools WHERE id = ?`;
    return this.#catalogue.column<string | null>(description, toolId)[0] ?? '';
  }

  #refresh(index: Store, outlet: Outlet): void {
    const key = keyOf(outlet);
    const offered = outlet.offered();
    const { name } = outlet.connection;
    const digest = hash('sha256', name + offered.map(([, tool]) => tool.fingerprint).join());
    if (this.#indexed.get(key) === digest) return;
    index.transaction(() => {
      if (this.#indexed.has(key)) index.run('DELETE FROM words WHERE outlet = ?', key);
      for (const [exposed, tool] of offered) {
        const texts = [tool.name, `${name} ${outlet.prefix}`, this.#descriptionOf(tool.id)];
        const words = texts.map(withHumpsSplit);
        index.run('INSERT INTO words VALUES (?, ?, ?, ?, ?)', ...words, exposed, key);
      }
    });
    this.#indexed.set(key, digest);
  }
}

/** The tools that hold every word or, if there are none, those that hold any. */
function find(index: Store, outlets: string, terms: string[]): Hit[] {
  if (terms.length === 0) return index.all(`${IN_REACH} ORDER BY exposed`, { outlets });
  const matching = (operator: string): Hit[] =>
    index.all(MATCHING, { outlets, expression: terms.join(operator) });
  const exact = matching(' AND ');
  return exact.length > 0 ? exact : matching(' OR ');
}

import type { Database, Statement } from 'better-sqlite3';

export type SqlValue = string | number | bigint | Buffer | null;
type Bindings = SqlValue[] | [named: Record<string, SqlValue>];

/** SQLite has no booleans. */
export type Flag = 0 | 1;

export function flag(value: boolean): Flag {
  return value ? 1 : 0;
}

/**
 * SQLite compiles a statement again each time that a value is bound which its planner looked at,
 * and that costs six times the query. A unary plus hides the value and changes nothing else.
 */
function withOpaqueParameters(sql: string): string {
  return sql.replace(/'[^']*'|\?|@\w+/g, (token) => (token.startsWith("'") ? token : `+${token}`));
}

/** Plain SQL with bound parameters. Each statement is prepared once. */
export class Store {
  readonly database: Database;
  readonly #statements = new Map<string, Statement>();
  readonly #listeners = new Set<() => void>();
  readonly #remembered = new Map<string, unknown>();
  #version = 0;

  constructor(database: Database) {
    this.database = database;
  }

  /** Grows with each transaction that changes something. It starts again with the process. */
  get version(): number {
    return this.#version;
  }

  get<Row>(sql: string, ...bindings: Bindings): Row | undefined {
    return this.#prepare(sql).get(...bindings) as Row | undefined;
  }

  all<Row>(sql: string, ...bindings: Bindings): Row[] {
    return this.#prepare(sql).all(...bindings) as Row[];
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...bindings: Bindings): Value[] {
    return this.all<Record<string, Value>>(sql, ...bindings).map(
      (row) => Object.values(row)[0] as Value,
    );
  }

  /** The value of a query that yields one number, such as `count(*)`. */
  count(sql: string, ...bindings: Bindings): number {
    return this.column<number>(sql, ...bindings)[0] ?? 0;
  }

  /** Returns how many rows changed. */
  run(sql: string, ...bindings: Bindings): number {
    return this.#prepare(sql).run(...bindings).changes;
  }

  transaction<Result>(work: () => Result): Result {
    if (this.database.inTransaction) return work();
    const before = this.#totalChanges();
    const result = this.database.transaction(work).immediate();
    if (this.#totalChanges() !== before) {
      this.#version += 1;
      this.#remembered.clear();
      for (const listener of this.#listeners) listener();
    }
    return result;
  }

  /** Reads something once for each version. Only as many keys as there are rows may be used. */
  remember<Value>(key: string, read: () => Value): Value {
    if (this.database.inTransaction) return read();
    if (!this.#remembered.has(key)) this.#remembered.set(key, read());
    return this.#remembered.get(key) as Value;
  }

  /** Calls `listener` after each transaction that changes something. Returns a way to stop. */
  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  close(): void {
    this.database.close();
  }

  #totalChanges(): number {
    return this.count('SELECT total_changes()');
  }

  #prepare(sql: string): Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.database.prepare(withOpaqueParameters(sql));
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}

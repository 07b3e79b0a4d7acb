import { hash } from 'node:crypto';
import type { Store } from './store.ts';

export interface AuditFacts {
  at: number;
  /** Null for an entry of the installation. */
  brainId: string | null;
  actor: string;
  via: string;
  action: string;
  target: string;
  /** JSON text. */
  detail: string;
}

export interface AuditRow extends AuditFacts {
  sequence: number;
  hash: string;
}

export const AUDIT_COLUMNS =
  'sequence, at, brain_id AS brainId, actor, via, action, target, detail, hash';

export const EMPTY_CHAIN = { sequence: 0, hash: '0'.repeat(64) } as const;

export type ChainLink = Pick<AuditRow, 'sequence' | 'hash'>;

/** The link that `facts` make when they follow `previous`. */
export function nextLink(previous: ChainLink, facts: AuditFacts): ChainLink {
  const sequence = previous.sequence + 1;
  const { at, brainId, actor, via, action, target, detail } = facts;
  const content = [previous.hash, sequence, at, brainId, actor, via, action, target, detail];
  return { sequence, hash: hash('sha256', JSON.stringify(content)) };
}

/** How many entries were ever appended. SQLite remembers it even if the last ones are deleted. */
export function appendedCount(store: Store): number {
  return store.count(`SELECT seq FROM sqlite_sequence WHERE name = 'audit'`);
}

export function appendAudit(store: Store, facts: AuditFacts): void {
  const head = store.get<ChainLink>('SELECT hash FROM audit ORDER BY sequence DESC LIMIT 1');
  const previous = { sequence: appendedCount(store), hash: (head ?? EMPTY_CHAIN).hash };
  // A lone surrogate would be stored as another character than the one that was hashed.
  const entry = { ...facts, target: facts.target.toWellFormed() };
  store.run(
    `INSERT INTO audit (sequence, at, brain_id, actor, via, action, target, detail, hash)
     VALUES (@sequence, @at, @brainId, @actor, @via, @action, @target, @detail, @hash)`,
    { ...entry, ...nextLink(previous, entry) },
  );
}

import { setImmediate } from 'node:timers/promises';
import { requireOwner } from '#electron/access/account-rows.ts';
import type { TaskContext } from '#electron/dispatch/context.ts';
import {
  appendedCount,
  AUDIT_COLUMNS,
  type AuditRow,
  type ChainLink,
  EMPTY_CHAIN,
  nextLink,
} from '#electron/store/audit-chain.ts';
import type { Store } from '#electron/store/store.ts';
import type { ChainFault, Verification } from '#shared/contract/audit.ts';
import type { Parsed } from '#shared/contract/index.ts';

const ENTRIES_A_TURN = 1000;
const REMEDY = 'Keep a copy of the database as it is, and compare it with an earlier backup.';

const HEAD_ABSENT: ChainFault = {
  kind: 'head_absent',
  sequence: null,
  message: `No entry has the head that you kept: the audit was rewritten or rolled back, or that head is another installation's. ${REMEDY}`,
};

function faultAt(kind: ChainFault['kind'], sequence: number, what: string): ChainFault {
  return { kind, sequence, message: `Entry ${sequence} ${what}. ${REMEDY}` };
}

function faultIn(row: AuditRow, previous: ChainLink): ChainFault | null {
  const { sequence, hash } = nextLink(previous, row);
  if (row.sequence > sequence) return faultAt('missing', sequence, 'is missing');
  if (row.sequence === sequence && row.hash === hash) return null;
  return faultAt('altered', row.sequence, 'was altered');
}

export async function verifyAudit(
  context: TaskContext,
  { head: kept }: Parsed<'audit.verify'>,
): Promise<Verification> {
  requireOwner(context, 'verify the audit');
  return verifyChain(context.store, kept);
}

export async function verifyChain(store: Store, kept?: string): Promise<Verification> {
  let last: ChainLink = EMPTY_CHAIN;
  let keptAt = kept === last.hash ? 0 : null;

  function result(fault: ChainFault | null): Verification {
    return { intact: !fault, entries: last.sequence, head: last.hash, fault, keptAt };
  }

  for (;;) {
    const rows = store.all<AuditRow>(
      `SELECT ${AUDIT_COLUMNS} FROM audit WHERE sequence > ? ORDER BY sequence LIMIT ${ENTRIES_A_TURN}`,
      // An entry may have been slipped in before the first.
      last.sequence || -Infinity,
    );
    for (const row of rows) {
      const fault = faultIn(row, last);
      if (fault) return result(fault);
      if (row.hash === kept) keptAt = row.sequence;
      last = row;
    }
    if (rows.length < ENTRIES_A_TURN) break;
    await setImmediate();
  }

  // Nothing has run since the last rows were read, so the count is of the same chain.
  if (appendedCount(store) > last.sequence) {
    return result(faultAt('cut_off', last.sequence + 1, 'and all that followed it were cut off'));
  }
  return result(kept !== undefined && keptAt === null ? HEAD_ABSENT : null);
}

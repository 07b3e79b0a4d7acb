import type { TaskContext } from '#electron/dispatch/context.ts';
import type { AuditEntry } from '#shared/contract/audit.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import { listAudit } from './list.ts';

const ENTRIES_A_PIECE = 1000;

const COLUMNS: (keyof AuditEntry)[] = [
  'sequence',
  'at',
  'actor',
  'via',
  'action',
  'target',
  'summary',
  'detail',
  'hash',
];

async function asCsv(entries: AuditEntry[], opensFile: boolean): Promise<string> {
  const { stringify } = await import('csv-stringify/sync');
  return stringify(entries, {
    columns: COLUMNS,
    header: opensFile,
    // Excel reads a file without the mark in the system's legacy encoding.
    bom: opensFile,
    record_delimiter: 'windows',
    quoted_string: true,
    escape_formulas: true,
  });
}

function asJsonLines(entries: AuditEntry[]): string {
  return entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');
}

export async function exportAudit(
  context: TaskContext,
  { format, ...selection }: Parsed<'audit.export'>,
): Promise<Output<'audit.export'>> {
  const { entries, next } = listAudit(context, { ...selection, limit: ENTRIES_A_PIECE });
  const opensFile = selection.before === undefined;
  const text = format === 'csv' ? await asCsv(entries, opensFile) : asJsonLines(entries);
  return { text, entries: entries.length, next };
}

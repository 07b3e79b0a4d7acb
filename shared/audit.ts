import type { Client } from './client.ts';
import type { AuditEntry, AuditPage, AuditSelection, ExportFormat } from './contract/audit.ts';

export function actorName({ actor }: Pick<AuditEntry, 'actor'>): string {
  return actor || 'The service';
}

/** Asks until it has `limit` entries or the audit ends. */
export async function fullAuditPage(
  call: Client,
  selection: AuditSelection,
  limit: number,
  signal?: AbortSignal,
): Promise<AuditPage> {
  const entries: AuditEntry[] = [];
  let { before } = selection;
  for (;;) {
    signal?.throwIfAborted();
    const page = await call('audit.list', { ...selection, before, limit: limit - entries.length });
    entries.push(...page.entries);
    if (page.next === null || entries.length === limit) return { entries, next: page.next };
    before = page.next;
  }
}

/** The pieces of an export, in order. Entries that are added meanwhile stay out of it. */
export async function* auditExport(
  call: Client,
  selection: AuditSelection,
  format: ExportFormat,
): AsyncGenerator<{ text: string; entries: number }> {
  let before: number | undefined;
  do {
    const piece = await call('audit.export', { ...selection, format, before });
    yield piece;
    before = piece.next ?? undefined;
  } while (before !== undefined);
}

import type { Client } from './client.ts';
import type { AuditEntry, AuditPage, AuditSelection, ExportFormat } from './contract/audit.ts';
import { fullPage } from './full-page.ts';

export function actorName({ actor }: Pick<AuditEntry, 'actor'>): string {
  return actor || 'The service';
}

export function fullAuditPage(
  call: Client,
  selection: AuditSelection,
  limit: number,
  signal?: AbortSignal,
): Promise<AuditPage> {
  return fullPage((stretch) => call('audit.list', { ...selection, ...stretch }), limit, signal);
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

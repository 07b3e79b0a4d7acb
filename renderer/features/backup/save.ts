import { call } from '#renderer/app/queries.ts';
import { saveFile } from '#renderer/ui/download.ts';
import { toastError } from '#renderer/ui/toast.ts';
import { auditWarning, downloadBackup } from '#shared/backup.ts';

export async function saveBackup(passphrase?: string): Promise<void> {
  const pieces: Blob[] = [];
  const backup = await downloadBackup(call, passphrase, (piece) => pieces.push(new Blob([piece])));
  saveFile(`brain-catalogue-${new Date().toISOString().slice(0, 10)}.backup`, pieces);
  const warning = auditWarning(backup);
  if (warning) toastError(new Error(warning));
}

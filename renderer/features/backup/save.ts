import { call } from '#renderer/app/queries.ts';
import { downloadBackup } from '#shared/backup.ts';

/** The desktop app asks where to save a download, as a browser may. */
export async function saveBackup(passphrase?: string): Promise<void> {
  const pieces: Blob[] = [];
  await downloadBackup(call, passphrase, (piece) => pieces.push(new Blob([piece])));
  const anchor = document.createElement('a');
  anchor.href = URL.createObjectURL(new Blob(pieces));
  anchor.download = `brain-catalogue-${new Date().toISOString().slice(0, 10)}.backup`;
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}

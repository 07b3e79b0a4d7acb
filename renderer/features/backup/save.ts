import { call } from '#renderer/app/queries.ts';
import { saveFile } from '#renderer/ui/download.ts';
import { downloadBackup } from '#shared/backup.ts';

export async function saveBackup(passphrase?: string): Promise<void> {
  const pieces: Blob[] = [];
  await downloadBackup(call, passphrase, (piece) => pieces.push(new Blob([piece])));
  saveFile(`brain-catalogue-${new Date().toISOString().slice(0, 10)}.backup`, pieces);
}

import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import type { Client } from './client.ts';
import { type MadeBackup, PIECE_BYTES } from './contract/backup.ts';

type Bytes = Uint8Array<ArrayBuffer>;

/** A broken audit stops no backup, which may be the evidence. */
export function auditWarning({ auditFault }: MadeBackup): string | null {
  return auditFault && `The backup was made, but its audit is broken. ${auditFault}`;
}

/** What cannot be discarded now expires by itself. */
export async function discardTransfer(call: Client, transfer: string): Promise<void> {
  await call('backup.discard', { transfer }).catch(() => {});
}

/** Makes a backup, and hands it to `take` piece by piece. */
export async function downloadBackup(
  call: Client,
  passphrase: string | undefined,
  take: (piece: Bytes) => unknown,
): Promise<MadeBackup> {
  const { transfer, ...backup } = await call('backup.create', { passphrase });
  try {
    for (let offset = 0; offset < backup.bytes; offset += PIECE_BYTES) {
      const { base64 } = await call('backup.download', { transfer, offset });
      await take(fromBase64(base64));
    }
    return backup;
  } finally {
    await discardTransfer(call, transfer);
  }
}

interface Source {
  size: number;
  slice(start: number, end: number): { arrayBuffer(): Promise<ArrayBuffer> };
}

/** Sends a file to the service, and returns the name of its transfer. */
export async function uploadBackup(call: Client, file: Source): Promise<string> {
  let transfer: string | undefined;
  for (let offset = 0; !transfer || offset < file.size; offset += PIECE_BYTES) {
    const piece = new Uint8Array(await file.slice(offset, offset + PIECE_BYTES).arrayBuffer());
    ({ transfer } = await call('backup.upload', { transfer, base64: toBase64(piece) }));
  }
  return transfer;
}

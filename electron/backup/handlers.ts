import { createReadStream } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { requireOwner } from '#electron/access/account-rows.ts';
import { audit } from '#electron/audit/record.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import type { Parts } from '#electron/parts.ts';
import { type backupMethods, type CheckedBackup, PIECE_BYTES } from '#shared/contract/backup.ts';
import { Refusal } from '#shared/errors.ts';
import { checkBackup } from './check.ts';
import { backupStatus, createBackup } from './create.ts';
import { decideRestore, requireConsent } from './restore.ts';
import { type Transfer, Transfers } from './transfers.ts';

const DEED = 'make or restore a backup';

function checkOnce(transfers: Transfers, upload: Transfer): Promise<CheckedBackup> {
  return (upload.checked ??= transfers.orDiscard(upload, () => checkBackup(upload.path)));
}

export function backupHandlers({ home, vault }: Parts): Handlers<keyof typeof backupMethods> {
  const folder = home === null ? null : { home, transfers: new Transfers(home) };
  let isRestoring = false;

  function ownersFolder(context: Context): NonNullable<typeof folder> {
    requireOwner(context, DEED);
    if (isRestoring) throw new Refusal('conflict', 'A restore is under way. Wait for it to end.');
    if (folder) return folder;
    throw new Refusal('conflict', 'There is no data folder. Run "braincat init" first.');
  }

  return {
    'backup.status': (context) => {
      requireOwner(context, DEED);
      return backupStatus(context.store);
    },

    'backup.create': async (context, { passphrase }) => {
      const { home, transfers } = ownersFolder(context);
      const download = transfers.start('download');
      const backup = await transfers.orDiscard(download, () =>
        createBackup(context, { home, vault, path: download.path, passphrase }),
      );
      return { ...backup, transfer: download.id };
    },

    'backup.download': async (context, { transfer, offset }) => {
      const { path } = ownersFolder(context).transfers.require(transfer, 'download');
      const end = Math.min(offset + PIECE_BYTES - 1, Number.MAX_SAFE_INTEGER);
      const piece = await buffer(createReadStream(path, { start: offset, end }));
      return { base64: piece.toString('base64') };
    },

    'backup.upload': async (context, { transfer, base64 }) => {
      const { transfers } = ownersFolder(context);
      const upload = transfer ? transfers.require(transfer, 'upload') : transfers.start('upload');
      if (upload.checked) throw new Refusal('conflict', 'That upload is complete. Start another.');
      await transfers.orDiscard(upload, () => appendFile(upload.path, base64, 'base64'));
      return { transfer: upload.id };
    },

    'backup.check': async (context, { transfer }) => {
      const { transfers } = ownersFolder(context);
      return checkOnce(transfers, transfers.require(transfer, 'upload'));
    },

    'backup.restore': async (context, { transfer, ...consent }) => {
      const { home, transfers } = ownersFolder(context);
      const upload = transfers.require(transfer, 'upload');
      const beforeDeciding = (): void =>
        context.commit((fresh) => audit(fresh, 'backup.replace', { target: 'backup' }));
      isRestoring = true;
      try {
        const backup = await checkOnce(transfers, upload);
        requireConsent(home, backup, consent);
        const { caller, now } = context.afresh();
        return await transfers.orDiscard(upload, () =>
          decideRestore({ home, path: upload.path, backup, caller, now, beforeDeciding }),
        );
      } catch (error) {
        isRestoring = false;
        throw error;
      }
    },

    'backup.discard': async (context, { transfer }) => {
      ownersFolder(context).transfers.discard(transfer);
      return {};
    },
  };
}

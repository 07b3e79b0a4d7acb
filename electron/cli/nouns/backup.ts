import { randomUUID } from 'node:crypto';
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  openAsBlob,
  realpathSync,
  statSync,
} from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import type { Consent } from '#electron/backup/restore.ts';
import { findRunning } from '#electron/folder/announcement.ts';
import { storageRefusal } from '#electron/store/faults.ts';
import { hasContent, moveDurably } from '#electron/store/files.ts';
import type { BackupContents, Restored } from '#shared/contract/backup.ts';
import { Refusal } from '#shared/errors.ts';
import { count } from '#shared/words.ts';
import { fileFault } from '../file-faults.ts';
import { readSecret } from '../input.ts';
import { namedFile } from '../options.ts';
import { facts } from '../output.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';

function describe(backup: BackupContents): string[] {
  const { accounts, brains, connections, secrets } = backup;
  const holds = [
    count(accounts, 'account'),
    count(brains, 'Brain'),
    count(connections, 'connection'),
    count(secrets, 'secret'),
  ];
  return facts({ Owner: backup.owner, Holds: holds.join(', '), 'Last change': backup.asOf });
}

async function askPassphrase({ call, release }: Cli): Promise<string | undefined> {
  if (!(await call('backup.status', {})).needsPassphrase) return undefined;
  await release();
  const passphrase = await readSecret('Passphrase for this backup');
  if (passphrase === '') {
    throw new Refusal(
      'invalid',
      'The vault has no passphrase for its secrets to travel under. Type or pipe one for this ' +
        'backup, or set one with "braincat vault passphrase".',
    );
  }
  if (process.stdin.isTTY && passphrase !== (await readSecret('Passphrase again'))) {
    throw new Refusal('invalid', 'The two passphrases differ. Try again.');
  }
  return passphrase;
}

function refuseTarget(file: string, home: string, force = false): void {
  const existing = lstatSync(file, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) {
    throw new Refusal('invalid', `${file} is not a plain file. Name a new file.`);
  }
  if (existing && !force) {
    throw new Refusal('conflict', `${file} exists. Name a new file, or replace it with --force.`);
  }
  if (existsSync(home) && realpathSync(dirname(file)) === realpathSync(home)) {
    throw new Refusal('invalid', 'A backup must outlast the data folder. Name a file outside it.');
  }
}

function explainFile(verb: 'read' | 'write', file: string, error: unknown): unknown {
  if (!(error as NodeJS.ErrnoException).syscall) return error;
  return storageRefusal(error) ?? fileFault(verb, file, error);
}

async function writeBackup(cli: Cli, file: string, force?: boolean): Promise<Outcome> {
  refuseTarget(file, cli.home, force);
  accessSync(dirname(file), constants.W_OK);
  const passphrase = await askPassphrase(cli);
  const { auditWarning, downloadBackup } = await import('#shared/backup.ts');
  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`;
  const handle = await open(draft, 'wx', 0o600);
  try {
    const backup = await downloadBackup(cli.call, passphrase, (piece) =>
      handle.appendFile(piece),
    ).finally(() => handle.close());
    refuseTarget(file, cli.home, force);
    moveDurably(draft, file);
    const key = passphrase ? 'the passphrase that you gave' : "the vault's passphrase";
    const note = backup.secrets > 0 ? [`Its secrets open with ${key}.`] : [];
    const warning = auditWarning(backup) ?? [];
    return outcome({ file, ...backup }, `Wrote ${file}.`, describe(backup), note, warning);
  } finally {
    await rm(draft, { force: true });
  }
}

function backUp(cli: Cli, file: string, { force }: { force?: boolean }): Promise<Outcome> {
  return writeBackup(cli, resolve(file), force).catch((error: unknown) => {
    throw explainFile('write', file, error);
  });
}

async function restoreInService({ call }: Cli, file: string, consent: Consent): Promise<Restored> {
  if (hasContent(`${file}-wal`)) {
    throw new Refusal(
      'conflict',
      `Part of ${file} is in ${file}-wal. Quit the app or stop "braincat serve", and run this again.`,
    );
  }
  if ((await call('session.state', {})).firstRun) {
    throw new Refusal(
      'conflict',
      'Nothing is set up here yet, so nobody can restore while it runs. Quit the app or stop "braincat serve", and run this again.',
    );
  }
  const { discardTransfer, uploadBackup } = await import('#shared/backup.ts');
  const transfer = await uploadBackup(call, await openAsBlob(file));
  return call('backup.restore', { transfer, ...consent }).finally(() =>
    discardTransfer(call, transfer),
  );
}

function requireReadable(file: string): void {
  try {
    accessSync(file, constants.R_OK);
  } catch (error) {
    throw explainFile('read', file, error);
  }
  if (!statSync(file).isFile()) throw new Refusal('invalid', `${file} is not a file. Name one.`);
}

async function restore(
  cli: Cli,
  file: string,
  { yes = false, acceptBrokenAudit = false }: { yes?: boolean; acceptBrokenAudit?: boolean },
): Promise<Outcome> {
  requireReadable(file);
  const consent = { confirm: yes, acceptBrokenAudit };
  // Only the service can tell what the account of `--as` may do.
  const needsService = cli.as !== undefined || (await findRunning(cli.home));
  const restored = needsService
    ? await restoreInService(cli, file, consent)
    : await (await import('#electron/backup/at-rest.ts')).restoreAtRest(cli.home, file, consent);
  const unlock = restored.hasPassphrase
    ? 'If the vault is locked, open it with the passphrase: "braincat vault unlock".'
    : 'It has no passphrase, so its secrets open only on the machine that made it.';
  return outcome(
    restored,
    `Restored ${file} into ${cli.home}.`,
    describe(restored),
    restored.kept
      ? `What it replaced is in ${restored.kept}.`
      : 'A backup holds no tokens of local hosts: run "braincat host connect" for each again.',
    restored.secrets > 0 ? unlock : [],
  );
}

export function backupCommands(program: Command): void {
  program
    .command('backup')
    .argument('<file>', 'the file to write', namedFile)
    .description('write the whole installation to one file, also while it runs')
    .option('--force', 'replace the file if it exists')
    .action(run(backUp));
  program
    .command('restore')
    .argument('<file>', 'the backup', namedFile)
    .description('check a backup, and make it the installation')
    .option('--yes', 'replace the installation that is there, keeping a copy of it')
    .option('--accept-broken-audit', 'go on although its audit chain does not verify')
    .action(run(restore));
}

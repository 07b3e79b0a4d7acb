import { Argument, type Command } from 'commander';
import { findRunning } from '#electron/folder/announcement.ts';
import {
  KEYCHAIN_SLOTS,
  type KeychainSlot,
  SLOT_KINDS,
  type SlotKind,
  type VaultStatus,
} from '#shared/contract/vault.ts';
import { Refusal } from '#shared/errors.ts';
import { count } from '#shared/words.ts';
import { readSecret } from '../input.ts';
import { facts } from '../output.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';

const STATES: Record<VaultStatus['state'], string> = {
  idle: 'not opened yet; it opens when a secret is needed',
  open: 'open',
  locked: 'locked',
};

function report(status: VaultStatus): Outcome {
  const lines = facts({
    State: STATES[status.state],
    'Opened by': status.inUse ?? undefined,
    Slots: status.slots.map(({ kind }) => kind).join(', ') || 'none yet',
    Secrets: status.secrets ?? undefined,
  });
  return outcome(status, lines, status.remedy ? ['', status.remedy] : []);
}

/** The vault's passphrase, if nothing else opens it and it has one. */
async function passphraseIfLocked(cli: Cli, mayAsk: boolean): Promise<string | undefined> {
  const { state, slots } = await cli.call('vault.status', {});
  if (state === 'open' || !slots.some(({ kind }) => kind === 'passphrase')) return undefined;
  // Still set only if the service is another process, which has not seen it.
  const passphrase = process.env.BRAINCAT_PASSPHRASE || undefined;
  try {
    await cli.call('vault.unlock', { passphrase });
    return undefined;
  } catch (error) {
    const isShut =
      error instanceof Refusal && ['invalid', 'locked', 'throttled'].includes(error.code);
    if (!isShut || !mayAsk) throw error;
  }
  await cli.release();
  return readSecret('Vault passphrase');
}

async function unlock(cli: Cli): Promise<VaultStatus> {
  return cli.call('vault.unlock', { passphrase: await passphraseIfLocked(cli, true) });
}

async function unlockCommand(cli: Cli): Promise<Outcome> {
  const isRunning = await findRunning(cli.home);
  const said = isRunning
    ? 'The vault is open.'
    : 'The vault opens. Nothing is running, so it closes again with this command.';
  return outcome(await unlock(cli), said);
}

async function setPassphrase(cli: Cli): Promise<Outcome> {
  // A pipe carries the new passphrase, so only a terminal can be asked for the old one.
  const current = await passphraseIfLocked(cli, process.stdin.isTTY);
  await cli.release();
  const passphrase = await readSecret('New passphrase');
  if (process.stdin.isTTY && passphrase !== (await readSecret('New passphrase again'))) {
    throw new Refusal('invalid', 'The two passphrases differ. Try again.');
  }
  if (current !== undefined) await cli.call('vault.unlock', { passphrase: current });
  return outcome(await cli.call('vault.setPassphrase', { passphrase }), 'The passphrase is set.');
}

async function addSlot(cli: Cli, slot: KeychainSlot): Promise<Outcome> {
  await unlock(cli);
  return report(await cli.call('vault.addSlot', { slot }));
}

async function removeSlot(cli: Cli, slot: SlotKind): Promise<Outcome> {
  await unlock(cli);
  return report(await cli.call('vault.removeSlot', { slot }));
}

async function reset({ call }: Cli, { yes }: { yes?: boolean }): Promise<Outcome> {
  try {
    const result = await call('vault.reset', { confirm: yes });
    return outcome(result, `Reset the vault, and dropped ${count(result.dropped, 'secret')}.`);
  } catch (error) {
    if (yes || !(error instanceof Refusal) || error.code !== 'conflict') throw error;
    throw new Refusal('conflict', `${error.message} Add --yes.`);
  }
}

export function vaultCommands(program: Command): void {
  const vault = program.command('vault').description('the encrypted store of credentials');
  vault
    .command('status')
    .description('show its state and its key slots')
    .action(run(async ({ call }) => report(await call('vault.status', {}))));
  vault
    .command('unlock')
    .description('open it, with the passphrase from a prompt or standard input if it needs one')
    .action(run(unlockCommand));
  vault
    .command('passphrase')
    .description('set or change its passphrase, from a prompt or standard input')
    .action(run(setPassphrase));
  vault
    .command('add-slot')
    .description('let a keychain open it')
    .addArgument(new Argument('<slot>').choices(KEYCHAIN_SLOTS))
    .action(run(addSlot));
  vault
    .command('remove-slot')
    .description('remove a key slot, unless no other opens it')
    .addArgument(new Argument('<slot>').choices(SLOT_KINDS))
    .action(run(removeSlot));
  vault
    .command('reset')
    .description('drop its key and every secret')
    .option('--yes', 'confirm')
    .action(run(reset));
}

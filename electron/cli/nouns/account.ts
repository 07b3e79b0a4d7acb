import type { Command } from 'commander';
import { instantText } from '#electron/store/values.ts';
import { findRunning } from '#electron/folder/announcement.ts';
import { invitationLink } from '#shared/contract/accounts.ts';
import { readNewPassword, readSecret } from '../input.ts';
import { table } from '../output.ts';
import { type Cli, type Outcome, outcome, run, UsageError } from '../run.ts';

interface PasswordOptions {
  passwordStdin?: boolean;
}

const PASSWORD_STDIN = ['--password-stdin', 'read the password from standard input'] as const;

async function list({ call }: Cli): Promise<Outcome> {
  const reply = await call('account.list', {});
  const rows = reply.accounts.map((account) => ({
    username: account.username,
    owner: account.isOwner,
    enabled: !account.disabled,
    password: account.hasPassword,
    devices: account.deviceCount,
    'invited until': account.invitedUntil,
  }));
  return outcome(reply, table(rows, 'No accounts yet.'));
}

async function add(
  { call }: Cli,
  username: string,
  options: PasswordOptions & { password: boolean },
): Promise<Outcome> {
  if (!options.password && options.passwordStdin) {
    throw new UsageError('Give either --password-stdin or --no-password.');
  }
  const password = options.password ? await readNewPassword(options) : undefined;
  const added = await call('account.add', { username, password });
  return outcome(
    added,
    `Added the account ${added.username}.`,
    'It is in no Brain yet. Run "braincat member set USER --role reader".',
  );
}

async function invite({ call, home }: Cli, username: string): Promise<Outcome> {
  const url = (await findRunning(home))?.url;
  const invitation = await call('account.invite', { username });
  const link = url ? invitationLink(new URL(url).origin, invitation.code) : null;
  return outcome(
    { ...invitation, link },
    `Invited ${invitation.username}. This works once, until ${instantText(invitation.expiresAt)}:`,
    link ?? invitation.code,
    'It can be pasted under "Use an invitation" on the sign-in screen.',
  );
}

async function uninvite({ call }: Cli, user: string): Promise<Outcome> {
  return outcome(await call('invitation.revoke', { user }), `${user} has no open invitation now.`);
}

async function reset({ call }: Cli, user: string, options: PasswordOptions): Promise<Outcome> {
  const password = await readNewPassword(options);
  const account = await call('account.resetPassword', { user, password });
  return outcome(account, `Set the password of ${account.username}, and ended their sessions.`);
}

async function readPasswordChange(): Promise<{ current: string; password: string }> {
  const current = await readSecret('Current password');
  if (process.stdin.isTTY) return { current, password: await readNewPassword({}) };
  const [first = '', second, ...more] = current.split(/\r?\n/);
  if (second !== undefined && more.length === 0) return { current: first, password: second };
  throw new UsageError('Pipe two lines: the current password, then the new one.');
}

async function changePassword({ call }: Cli): Promise<Outcome> {
  const done = await call('account.changePassword', await readPasswordChange());
  return outcome(done, 'Changed your password, and ended your sessions.');
}

async function disable({ call }: Cli, user: string): Promise<Outcome> {
  const account = await call('account.disable', { user });
  return outcome(
    account,
    `Disabled ${account.username}. Their sessions, devices and invitation have ended.`,
  );
}

async function enable({ call }: Cli, user: string): Promise<Outcome> {
  const account = await call('account.enable', { user });
  return outcome(account, `Enabled ${account.username}. Their devices must be paired again.`);
}

export function accountCommands(program: Command): void {
  const noun = program.command('account').description('enrol people, and reset or disable them');
  noun.command('list').description('list the accounts').action(run(list));
  noun
    .command('add <name>')
    .description('add an account')
    .option(...PASSWORD_STDIN)
    .option('--no-password', 'for someone who will use single sign-on')
    .action(run(add));
  noun
    .command('invite <name>')
    .description('let a new or existing account choose its password')
    .action(run(invite));
  noun.command('uninvite <name>').description('withdraw an invitation').action(run(uninvite));
  noun
    .command('reset <name>')
    .description("set anyone's password, and end their sessions")
    .option(...PASSWORD_STDIN)
    .action(run(reset));
  noun.command('password').description('change your own password').action(run(changePassword));
  noun
    .command('disable <name>')
    .description('shut an account out, and end its sessions and devices')
    .action(run(disable));
  noun.command('enable <name>').description('let an account sign in again').action(run(enable));
}

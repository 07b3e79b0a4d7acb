import { type Command, Option } from 'commander';
import { count } from '#shared/words.ts';
import { table } from '../output.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';

async function list({ call, brain }: Cli): Promise<Outcome> {
  const reply = await call('member.list', { brain });
  const rows = reply.members.map(({ username, role, disabled }) => ({
    username,
    role,
    enabled: !disabled,
  }));
  return outcome(reply, table(rows, 'No members.'));
}

async function candidates({ call, brain }: Cli): Promise<Outcome> {
  const reply = await call('member.candidates', { brain });
  const rows = reply.usernames.map((username) => ({ username }));
  return outcome(reply, table(rows, 'Every enabled account is a member already.'));
}

async function set(
  { call, brain }: Cli,
  user: string,
  { role }: { role: 'reader' | 'admin' },
): Promise<Outcome> {
  const member = await call('member.set', { brain, user, role });
  return outcome(member, `${member.username} is a member, with the role ${member.role}.`);
}

async function remove({ call, brain }: Cli, user: string): Promise<Outcome> {
  const reply = await call('member.remove', { brain, user });
  return outcome(reply, `Removed ${user}, and ${count(reply.grantsRemoved, 'direct grant')}.`);
}

async function leave({ call, brain }: Cli): Promise<Outcome> {
  const reply = await call('member.leave', { brain });
  return outcome(reply, `You left, and gave up ${count(reply.grantsRemoved, 'direct grant')}.`);
}

export function memberCommands(program: Command): void {
  const noun = program.command('member').description("manage a Brain's members");
  noun.command('list').description('list the members').action(run(list));
  noun.command('candidates').description('list who could be added').action(run(candidates));
  noun
    .command('set <user>')
    .description('add a member, or change their role')
    .addOption(
      new Option('--role <role>', 'their role').choices(['reader', 'admin']).makeOptionMandatory(),
    )
    .action(run(set));
  noun
    .command('remove <user>')
    .description('remove a member and their direct grants')
    .action(run(remove));
  noun.command('leave').description('leave the Brain').action(run(leave));
}

import type { Command } from 'commander';
import { table } from '../output.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';

async function list({ call }: Cli): Promise<Outcome> {
  const reply = await call('brain.list', {});
  const rows = reply.brains.map(({ name, role, archived, id }) => ({
    name,
    'your role': role,
    archived,
    id,
  }));
  return outcome(reply, table(rows, 'You are in no Brain. Ask an admin to add you.'));
}

async function create(
  { call }: Cli,
  name: string,
  { owner }: { owner?: string },
): Promise<Outcome> {
  const made = await call('brain.create', { name, owner });
  return outcome(made, `Created the Brain ${made.name}. Choose it with --brain.`);
}

async function rename({ call }: Cli, brain: string, name: string): Promise<Outcome> {
  const renamed = await call('brain.rename', { brain, name });
  return outcome(renamed, `Renamed ${brain} to ${renamed.name}.`);
}

async function archive({ call }: Cli, brain: string): Promise<Outcome> {
  const archived = await call('brain.archive', { brain });
  return outcome(archived, `Archived ${archived.name}. It can be read, not changed or used.`);
}

async function restore({ call }: Cli, brain: string): Promise<Outcome> {
  const restored = await call('brain.restore', { brain });
  return outcome(restored, `Restored ${restored.name}.`);
}

async function transfer({ call }: Cli, brain: string, { to }: { to: string }): Promise<Outcome> {
  const owner = await call('brain.transfer', { brain, user: to });
  return outcome(owner, `${owner.username} owns ${brain} now.`);
}

export function brainCommands(program: Command): void {
  const noun = program.command('brain').description('create, archive and hand over Brains');
  noun.command('list').description('list your Brains').action(run(list));
  noun
    .command('create <name>')
    .description('create a Brain')
    .option('--owner <user>', 'who owns it, in your place')
    .action(run(create));
  noun.command('rename <name> <new-name>').description('rename a Brain').action(run(rename));
  noun.command('archive <name>').description('stop all change and use').action(run(archive));
  noun.command('restore <name>').description('undo archiving').action(run(restore));
  noun
    .command('transfer <name>')
    .description('make another member the owner; the former owner stays as an admin')
    .requiredOption('--to <user>', 'the new owner')
    .action(run(transfer));
}

import type { Command } from 'commander';
import { table } from '../output.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';

async function list({ call, brain }: Cli): Promise<Outcome> {
  const reply = await call('environment.list', { brain });
  const rows = reply.environments.map(({ name, id }) => ({ name, id }));
  return outcome(reply, table(rows, 'No environments yet. Run "braincat environment add NAME".'));
}

async function add({ call, brain }: Cli, name: string): Promise<Outcome> {
  const added = await call('environment.add', { brain, name });
  return outcome(added, `Added the environment ${added.name}.`);
}

async function rename({ call, brain }: Cli, environment: string, name: string): Promise<Outcome> {
  const renamed = await call('environment.rename', { brain, environment, name });
  return outcome(renamed, `Renamed ${environment} to ${renamed.name}.`);
}

async function remove({ call, brain }: Cli, environment: string): Promise<Outcome> {
  return outcome(
    await call('environment.remove', { brain, environment }),
    `Removed ${environment}.`,
  );
}

export function environmentCommands(program: Command): void {
  const noun = program.command('environment').description("manage a Brain's environments");
  noun.command('list').description('list the environments').action(run(list));
  noun.command('add <name>').description('add an environment').action(run(add));
  noun.command('rename <name> <new-name>').description('rename one').action(run(rename));
  noun.command('remove <name>').description('remove one that nothing uses').action(run(remove));
}

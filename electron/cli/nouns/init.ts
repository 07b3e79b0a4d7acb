import type { Command } from 'commander';
import { readNewPassword } from '../input.ts';
import { type Cli, type Outcome, outcome, run, UsageError } from '../run.ts';

interface InitOptions {
  owner: string;
  passwordStdin?: boolean;
}

async function init({ call, brain, home }: Cli, options: InitOptions): Promise<Outcome> {
  if (brain === undefined) throw new UsageError('Name the first Brain with --brain NAME.');
  const password = await readNewPassword(options);
  const made = await call('setup.run', { owner: options.owner, password, brain });
  return outcome(
    made,
    `Created the owner ${made.account.username} and the Brain ${made.brain.name} in ${home}.`,
  );
}

export function initCommand(program: Command): void {
  program
    .command('init')
    .description('create the installation owner, and the first Brain that --brain names')
    .requiredOption('--owner <name>', "the owner's username")
    .option('--password-stdin', 'read the password from standard input')
    .action(run(init));
}

import type { Command } from 'commander';
import { findRunning } from '#electron/folder/announcement.ts';
import { facts } from '../output.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';

async function status({ home }: Cli): Promise<Outcome> {
  const found = await findRunning(home);
  if (!found) return outcome({ running: false, home }, facts({ Running: false, Data: home }));
  const { pid, role, socket, url } = found;
  return outcome(
    { running: true, pid, role, socket, url, home },
    facts({ Running: `yes (${role}, pid ${pid})`, URL: url, Socket: socket, Data: home }),
  );
}

export function statusCommand(program: Command): void {
  program.command('status').description('say whether the service is running').action(run(status));
}

import { hostname } from 'node:os';
import type { Command } from 'commander';
import { Bridge } from '#electron/bridge/bridge.ts';
import { localDialer } from '#electron/bridge/dialer.ts';
import { Refusal } from '#shared/errors.ts';
import { readDeviceToken } from '../device-tokens.ts';
import { tell } from '../output.ts';
import { type Cli, run, UsageError } from '../run.ts';

interface Options {
  profile?: string[];
  agent?: string;
  environment?: string;
  search?: boolean;
  device?: string;
}

/** With neither, the token that a plain `device pair` stored. */
function deviceToken(home: string, device: string | undefined): string {
  const given = device === undefined ? process.env.BRAINCAT_DEVICE_TOKEN?.trim() : undefined;
  const token = given || readDeviceToken(home, device ?? hostname());
  if (token && /^[\w-]+$/.test(token)) return token;
  throw new Refusal(
    'unauthenticated',
    device === undefined
      ? 'Set BRAINCAT_DEVICE_TOKEN to the token of a device, or name a paired one with --device.'
      : 'No token is stored under that name. Run "braincat device pair NAME" first.',
  );
}

function queryOf(brain: string | undefined, options: Options): URLSearchParams {
  const { profile: profiles = [], agent, environment, search } = options;
  const query = new URLSearchParams();
  for (const profile of profiles) query.append('profile', profile);
  for (const [name, value] of Object.entries({ brain, agent, environment, search })) {
    if (value !== undefined) query.set(name, String(value));
  }
  return query;
}

async function mcp({ home, brain, as }: Cli, options: Options): Promise<void> {
  if (as !== undefined) throw new UsageError('A device acts as its own person. Leave out --as.');
  if (options.profile && options.agent)
    throw new UsageError('Give --profile or --agent, not both.');
  const dial = localDialer(home, deviceToken(home, options.device), queryOf(brain, options));
  await new Bridge({ input: process.stdin, output: process.stdout, tell }, dial).run();
  // A service that is still starting is no reason to stay.
  setImmediate(() => process.stdout.write('', () => process.exit()));
}

export function mcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('offer tools to an MCP host, over standard input and output')
    .option('--profile <profile...>', 'offer the tools of this profile; may be repeated')
    .option('--agent <agent>', 'offer the instructions and tools of this Agent')
    .option('--environment <environment>', 'the environment to work in')
    .option('--search', 'offer search, describe and call in place of every tool')
    .option('--device <name>', 'use the token stored for this device, not BRAINCAT_DEVICE_TOKEN')
    .action(run(mcp));
}

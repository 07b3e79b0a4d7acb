import { hostname } from 'node:os';
import type { Command } from 'commander';
import { Bridge } from '#electron/bridge/bridge.ts';
import { type Dial, localDialer } from '#electron/bridge/dialer.ts';
import { readDeviceToken } from '#electron/folder/device-tokens.ts';
import { Refusal } from '#shared/errors.ts';
import { httpsOrigin } from '../options.ts';
import { tell } from '../output.ts';
import { type Cli, run, UsageError } from '../run.ts';

interface Options {
  profile?: string[];
  agent?: string;
  environment?: string;
  search?: boolean;
  device?: string;
  url?: string;
}

/** With neither, the token that a plain `device pair` stored. */
function deviceToken(home: string, { device, url }: Options): string {
  const given = device === undefined ? process.env.BRAINCAT_DEVICE_TOKEN?.trim() : undefined;
  const token = given || readDeviceToken(home, device ?? hostname(), url);
  if (token && /^[\w-]+$/.test(token)) return token;
  if (url !== undefined) {
    throw new Refusal(
      'unauthenticated',
      `No token for ${url} is stored under that name. Run "braincat device pair NAME --url ${url}", then give --device NAME.`,
    );
  }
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

async function dialerFor({ home, brain }: Cli, options: Options): Promise<Dial> {
  const token = deviceToken(home, options);
  const query = queryOf(brain, options);
  if (options.url === undefined) return localDialer(home, token, query);
  // Only this way loads TLS.
  const { remoteDialer } = await import('#electron/bridge/remote-dialer.ts');
  return remoteDialer(options.url, token, query);
}

async function mcp(cli: Cli, options: Options): Promise<void> {
  if (cli.as !== undefined)
    throw new UsageError('A device acts as its own person. Leave out --as.');
  if (options.profile && options.agent)
    throw new UsageError('Give --profile or --agent, not both.');
  const dial = await dialerFor(cli, options);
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
    .option('--url <url>', "use a team's service at this address", httpsOrigin('--url'))
    .action(run(mcp));
}

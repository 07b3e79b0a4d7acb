import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { storeDeviceToken } from '#electron/folder/device-tokens.ts';
import type { Device } from '#shared/contract/devices.ts';
import { Refusal } from '#shared/errors.ts';
import { httpsOrigin } from '../options.ts';
import { table, tell } from '../output.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';

const PAIRING_POLL_MS = 1000;

interface Limit {
  profile?: string;
  agent?: string;
}

function reachOf({ limit }: Device): string {
  if (!limit) return 'all your profiles';
  if (limit.agent) return `the Agent ${limit.agent.name}`;
  return limit.profile?.name ?? 'nothing: its profile or Agent is gone';
}

async function list({ call }: Cli): Promise<Outcome> {
  const reply = await call('device.list', {});
  const rows = reply.devices.map((device) => ({
    name: device.name,
    reaches: reachOf(device),
    created: device.createdAt,
    revoked: device.revokedAt,
  }));
  return outcome(reply, table(rows, 'No devices yet. Run "braincat device create NAME".'));
}

async function create({ call, brain }: Cli, name: string, limit: Limit): Promise<Outcome> {
  const device = await call('device.create', { brain, name, ...limit });
  return outcome(device, `Created ${device.name}. Its token is shown only now:`, device.token);
}

async function revoke({ call }: Cli, device: string): Promise<Outcome> {
  return outcome(await call('device.revoke', { device }), `Revoked ${device}.`);
}

/** A service that is restarting still has the code when it is back. */
function pendingUntil(deadline: number, error: unknown): { state: 'pending' } {
  const isPassing = error instanceof Refusal && error.code === 'unreachable';
  if (isPassing && Date.now() < deadline) return { state: 'pending' };
  throw error;
}

async function pair(cli: Cli, name: string, { url }: { url?: string }): Promise<Outcome> {
  const { release, home } = cli;
  const call = url ? (await import('#electron/http/remote-client.ts')).remoteClient(url) : cli.call;
  const { code, token, expiresAt } = await call('pairing.start', { name });
  tell(
    `Pairing code: ${code}`,
    url
      ? `Within five minutes, sign in at ${url} and enter it under Devices.`
      : `Within five minutes, enter it under Devices in the app, or run "braincat device approve ${code}".`,
  );
  for (;;) {
    // Whoever approves the code needs the data folder meanwhile.
    await release();
    await sleep(PAIRING_POLL_MS);
    const { state } = await call('pairing.check', { token }).catch((error: unknown) =>
      pendingUntil(Date.parse(expiresAt), error),
    );
    if (state === 'approved') break;
    if (state === 'expired') {
      throw new Refusal('not_found', 'Nobody approved the code in time. Pair again for a new one.');
    }
  }
  const tokenFile = storeDeviceToken(home, name, token, url);
  return outcome({ name, tokenFile }, `Paired ${name}. Its token is in ${tokenFile}.`);
}

async function approve(
  { call, brain }: Cli,
  code: string,
  options: Limit & { name?: string },
): Promise<Outcome> {
  const device = await call('device.approve', { brain, code, ...options });
  return outcome(device, `Approved ${device.name}. It reaches ${reachOf(device)}.`);
}

export function deviceCommands(program: Command): void {
  const noun = program.command('device').description('pair and revoke your devices');
  noun.command('list').description('list your devices').action(run(list));
  noun
    .command('create <name>')
    .description('create a device, and show its token once')
    .option('--profile <profile>', 'limit it to this profile')
    .option('--agent <agent>', 'limit it to this Agent')
    .action(run(create));
  noun
    .command('pair')
    .argument('[name]', "the device's name", hostname())
    .description('show a code, wait for its approval, and store the token')
    .option('--url <url>', "pair with a team's service at this address", httpsOrigin('--url'))
    .action(run(pair));
  noun
    .command('approve <code>')
    .description('make the device that shows this code yours')
    .option('--name <name>', 'another name than it asked for')
    .option('--profile <profile>', 'limit it to this profile')
    .option('--agent <agent>', 'limit it to this Agent')
    .action(run(approve));
  noun.command('revoke <name>').description("end a device's access").action(run(revoke));
}

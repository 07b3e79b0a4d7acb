import type { Command } from 'commander';
import type { LinkState, ProviderSettings } from '#shared/contract/oidc.ts';
import { readSecret } from '../input.ts';
import { requireChange } from '../options.ts';
import { facts, section } from '../output.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';

interface SetOptions {
  name?: string;
  issuer?: string;
  clientId?: string;
  secret?: boolean;
  scopes?: string;
  groupsClaim?: string;
  yes?: boolean;
}

function settingsOutcome(settings: ProviderSettings): Outcome {
  const { provider, redirectUri, linkCount } = settings;
  if (!provider) {
    return outcome(
      settings,
      `No provider is set. Register a client with the redirect address ${redirectUri}, then run`,
      '"braincat oidc set --issuer URL --client-id ID".',
    );
  }
  const lines = facts({
    Name: provider.name,
    Issuer: provider.issuer,
    'Client id': provider.clientId,
    'Client secret': provider.hasSecret ? 'set' : 'none',
    Scopes: provider.scopes,
    'Groups claim': provider.groupsClaim,
    'Redirect address': redirectUri,
    'Linked accounts': linkCount,
  });
  return outcome(settings, lines);
}

function linkOutcome(state: LinkState): Outcome {
  const { username, link } = state;
  if (!link) return outcome(state, `${username} is not linked to a sign-in provider.`);
  const lines = facts({
    Account: username,
    Subject: link.subject,
    Snapshot: link.snapshot,
    [link.snapshot === 'lapsed' ? 'Lapsed' : 'Lapses']: link.lapsesAt ?? undefined,
    Trouble: link.trouble ?? undefined,
  });
  return outcome(state, lines, section('Groups', link.groups));
}

async function show({ call }: Cli): Promise<Outcome> {
  return settingsOutcome(await call('oidc.settings', {}));
}

async function set({ call }: Cli, { secret, yes, ...fields }: SetOptions): Promise<Outcome> {
  requireChange({ secret, ...fields });
  const withoutSecret = secret === false ? null : undefined;
  const clientSecret = secret ? await readSecret('Client secret') : withoutSecret;
  return settingsOutcome(await call('oidc.configure', { ...fields, clientSecret, confirm: yes }));
}

async function remove({ call }: Cli, { yes }: { yes?: boolean }): Promise<Outcome> {
  return outcome(await call('oidc.remove', { confirm: yes }), 'Removed the sign-in provider.');
}

async function link({ call }: Cli, user: string, subject: string): Promise<Outcome> {
  return linkOutcome(await call('oidc.link', { user, subject }));
}

async function unlink({ call }: Cli, user: string): Promise<Outcome> {
  return linkOutcome(await call('oidc.unlink', { user }));
}

async function identity(
  { call }: Cli,
  user: string | undefined,
  { refresh }: { refresh?: boolean },
): Promise<Outcome> {
  return linkOutcome(await call(refresh ? 'oidc.refresh' : 'oidc.identity', { user }));
}

export function oidcCommands(program: Command): void {
  const noun = program.command('oidc').description('set up sign-in through an OIDC provider');
  const dropping = "drop the old issuer's links and group grants";
  noun.command('show').description('show the provider and redirect address').action(run(show));
  noun
    .command('set')
    .description('set or change the provider')
    .option('--issuer <url>', 'HTTPS, or HTTP on loopback')
    .option('--client-id <id>', 'the client that you registered there')
    .option('--secret', 'read a client secret from a prompt or standard input')
    .option('--no-secret', 'remove the client secret')
    .option('--scopes <scopes>', 'separated by spaces')
    .option('--groups-claim <claim>', "the ID token's claim that lists groups")
    .option('--name <name>', 'what the sign-in button calls it')
    .option('--yes', dropping)
    .action(run(set));
  noun
    .command('remove')
    .description('remove the provider')
    .option('--yes', dropping)
    .action(run(remove));
  noun
    .command('link <user> <subject>')
    .description("let the provider's subject sign in as this account")
    .action(run(link));
  noun
    .command('unlink <user>')
    .description("drop an account's link, groups and sessions")
    .action(run(unlink));
  noun
    .command('identity [user]')
    .description("show an account's link and groups")
    .option('--refresh', 'ask the provider for the groups first')
    .action(run(identity));
}

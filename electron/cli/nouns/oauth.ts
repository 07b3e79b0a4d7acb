import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { OAuthStatus, SignInState } from '#shared/contract/oauth.ts';
import { Refusal } from '#shared/errors.ts';
import { readSecret } from '../input.ts';
import { facts, tell } from '../output.ts';
import { type Cli, type Outcome, outcome, run, UsageError } from '../run.ts';

const POLL_MS = 250;

const STATES: Record<SignInState, string> = {
  signed_out: 'not signed in',
  signed_in: 'signed in',
  lapsed: 'expired or revoked: sign in again',
  needs_scope: 'needs more access: sign in again',
};

interface Scope {
  personal?: boolean;
}

interface ClientOptions extends Scope {
  id?: string;
  secretStdin?: boolean;
  remove?: boolean;
}

function describe(status: OAuthStatus): string[] {
  return facts({
    State: STATES[status.state],
    'Last sign-in': status.signedInAt ?? undefined,
    Provider: status.issuer ?? undefined,
    Access: status.scopes.join(' ') || undefined,
    'Also asks for': status.wantedScopes.join(' ') || undefined,
    Client: status.ownClient?.id ?? 'registered automatically',
    'Redirect address': status.redirectUri,
  });
}

async function show({ call, brain }: Cli, connection: string, scope: Scope): Promise<Outcome> {
  const status = await call('oauth.status', { brain, connection, ...scope });
  return outcome(status, describe(status));
}

/** With no service running, this process keeps the data folder, since it receives the redirect. */
async function signIn({ call, brain }: Cli, connection: string, scope: Scope): Promise<Outcome> {
  const where = { brain, connection, ...scope };
  const { consent, attempt } = await call('oauth.begin', where);
  tell('Open this address in a browser on this machine, within ten minutes:', consent.url);

  for (;;) {
    await sleep(POLL_MS);
    const status = await call('oauth.status', where);
    if (status.attempt?.id !== attempt) {
      throw new Refusal('conflict', 'This sign-in was cancelled, or replaced by another one.');
    }
    if (status.attempt.problem) throw new Refusal('invalid', status.attempt.problem);
    if (status.attempt.state === 'done') {
      const { health } = await call('connection.get', where);
      const found = facts({ Health: health.state, Cause: health.cause ?? undefined });
      return outcome({ ...status, health: health.state }, `Signed "${connection}" in.`, found);
    }
  }
}

async function signOut({ call, brain }: Cli, connection: string, scope: Scope): Promise<Outcome> {
  const reply = await call('oauth.signOut', { brain, connection, ...scope });
  const atProvider = reply.revoked
    ? 'The provider has revoked its tokens.'
    : 'You can also withdraw the access at the provider.';
  return outcome(reply, `"${connection}" is signed out. ${atProvider}`);
}

async function setClient(cli: Cli, connection: string, options: ClientOptions): Promise<Outcome> {
  const { id, secretStdin, remove = false, personal } = options;
  if (remove ? id !== undefined || secretStdin : id === undefined) {
    throw new UsageError('Give either --id, with or without --secret-stdin, or --remove.');
  }
  const secret = secretStdin ? await readSecret('Client secret') : undefined;
  if (secret?.trim() === '') throw new UsageError('The client secret is empty. Pipe it in.');
  const client = id === undefined ? null : { id, secret };
  const status = await cli.call('oauth.setClient', {
    brain: cli.brain,
    connection,
    personal,
    client,
  });
  return outcome(status, describe(status));
}

export function oauthCommands(program: Command): void {
  const oauth = program.command('oauth').description('sign connections in to their servers');
  const verb = (name: string, description: string): Command =>
    oauth
      .command(`${name} <connection>`)
      .description(description)
      .option('--personal', 'one of your personal connections');

  verb('sign-in', 'print the address of the consent page, and wait').action(run(signIn));
  verb('status', 'show the sign-in, the client and the redirect address').action(run(show));
  verb('sign-out', 'delete the tokens, and ask the provider to revoke them').action(run(signOut));
  verb('client', 'use a client that you registered with the provider')
    .option('--id <id>', 'its id, or the address of its metadata document')
    .option('--secret-stdin', 'read its secret from a prompt or standard input')
    .option('--remove', 'return to automatic registration')
    .action(run(setClient));
}

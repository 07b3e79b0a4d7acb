import { audit } from '#electron/audit/record.ts';
import type { Caller } from '#electron/dispatch/caller.ts';
import type { Context, Handlers, TaskContext } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import type { SessionState } from '#shared/contract/sessions.ts';
import { Refusal } from '#shared/errors.ts';
import { findAccount, findOwner, identityOf, insertAccount } from './account-rows.ts';
import { insertBrain } from './brains.ts';
import { hashPassword } from './passwords.ts';
import { startSession } from './sessions.ts';
import { hashToken } from './tokens.ts';

/** Any user of the machine can reach the port, so a browser must show that it saw the terminal. */
function needsSetupLink(caller: Caller): boolean {
  return caller.via === 'browser';
}

function requireFirstRun(store: Store): void {
  if (!findOwner(store)) return;
  throw new Refusal('conflict', 'This installation is set up already. Sign in to use it.');
}

function sessionState({ store, caller }: Context<Caller>): SessionState {
  const owner = findOwner(store);
  const account = caller.account && findAccount(store, caller.account.id);
  return {
    firstRun: !owner,
    needsSetupLink: !owner && needsSetupLink(caller),
    account: caller.account && identityOf(caller.account),
    hasPassword: !!account?.passwordHash,
    owner: caller.account && (owner?.name ?? null),
  };
}

async function runSetup(
  setupToken: string,
  context: TaskContext<Caller>,
  input: Parsed<'setup.run'>,
): Promise<Output<'setup.run'>> {
  requireFirstRun(context.store);
  const hasLink = hashToken(input.setupToken ?? '') === hashToken(setupToken);
  if (needsSetupLink(context.caller) && !hasLink) {
    throw new Refusal('forbidden', 'Open the one-time link that "braincat serve" printed.');
  }
  const passwordHash = await hashPassword(input.password);

  return context.commit((fresh) => {
    requireFirstRun(fresh.store);
    const account = insertAccount(fresh, { name: input.owner, isOwner: true, passwordHash });
    const asOwner = { ...fresh, caller: { via: fresh.caller.via, account } };
    audit(asOwner, 'installation.create', { target: account.name });
    const brain = insertBrain(asOwner, input.brain, account);
    startSession(fresh, account);
    return { account: identityOf(account), brain };
  });
}

export function setupHandlers(setupToken: string): Handlers<'session.state' | 'setup.run'> {
  return {
    'session.state': sessionState,
    'setup.run': (context, input) => runSetup(setupToken, context, input),
  };
}

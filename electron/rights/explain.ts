import { type AccountRecord, findAccount } from '#electron/access/account-rows.ts';
import { environmentId } from '#electron/access/environments.ts';
import {
  findMembership,
  isAdmin,
  type Membership,
  requireMember,
} from '#electron/access/membership.ts';
import { type ConnectionRow, findConnection } from '#electron/catalogue/connection-rows.ts';
import { offeredNames } from '#electron/catalogue/offers.ts';
import {
  type HeldProfile,
  requireRight,
  requireVisibleProfile,
} from '#electron/catalogue/rights.ts';
import { shelvesOf } from '#electron/catalogue/shelves.ts';
import type { Context } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import { nameKey } from '#electron/store/values.ts';
import { PERSONAL_PROFILE } from '#shared/contract/discovery.ts';
import type { Parsed } from '#shared/contract/index.ts';
import type { ExplainedStep, Explanation } from '#shared/contract/rights.ts';
import { Refusal } from '#shared/errors.ts';
import {
  accountStep,
  brainStep,
  connectionSteps,
  membershipStep,
  profileSteps,
  type Step,
  toolSteps,
} from './steps.ts';

/** The account that is asked about. Outside the Brain, only the installation owner knows who exists. */
function knownAccount(context: Context, brain: Membership, user: string): AccountRecord | null {
  const account = findAccount(context.store, user);
  if (!account) return null;
  const isMember = findMembership(context.store, account.id, brain.id);
  return isMember || context.caller.account.isOwner ? account : null;
}

/** The profile as the asker holds it, or null for their personal one. */
function requireAskable(
  context: Context,
  brain: Membership,
  profile: string,
  aboutSelf: boolean,
): HeldProfile | null {
  if (nameKey(profile) === PERSONAL_PROFILE) {
    if (aboutSelf) return null;
    throw new Refusal('forbidden', 'Personal connections are private. Only their person can ask.');
  }
  const held = requireVisibleProfile(context, brain, profile);
  if (!aboutSelf) requireRight(held, 'share');
  return held;
}

function connectionIn(
  store: Store,
  brain: Membership,
  held: HeldProfile | null,
  reference: string,
): ConnectionRow | undefined {
  if (!held) return findConnection(store, brain.accountId, reference);
  const connection = findConnection(store, brain.id, reference);
  const shelves = shelvesOf(store, { profileId: held.profile.id });
  return shelves.some(({ id }) => id === connection?.id) ? connection : undefined;
}

function refusalOf(step: Step): string | null {
  try {
    step.check();
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

function decide(steps: Step[]): Omit<Explanation, 'tools'> {
  let failedAt: string | null = null;
  const explained: ExplainedStep[] = [];
  for (const step of steps) {
    const { id, title } = step;
    if (failedAt) {
      explained.push({ id, title, outcome: 'skipped', message: null, notes: [] });
      continue;
    }
    const message = refusalOf(step);
    if (message) failedAt = id;
    const outcome = message ? 'failed' : 'passed';
    explained.push({ id, title, outcome, message, notes: step.notes?.() ?? [] });
  }
  return { allowed: failedAt === null, failedAt, steps: explained };
}

export function explain(context: Context, input: Parsed<'rights.explain'>): Explanation {
  const { store, caller } = context;
  const brain = requireMember(context, input.brain);
  const user = input.user ?? caller.account.id;
  const known = knownAccount(context, brain, user);
  const aboutSelf = known?.id === caller.account.id;
  const held = requireAskable(context, brain, input.profile, aboutSelf);
  const environment = environmentId(store, brain.id, input.environment);
  const seesTools = !held || held.effective.use || isAdmin(brain);
  // Without Use, a question about oneself stops before it reaches the tool.
  if (held && input.tool && !seesTools && !aboutSelf) requireRight(held, 'use');

  const stranger = { id: '', name: user, isOwner: false, disabled: false, passwordHash: null };
  const account = known ?? stranger;
  const member = (): Membership => requireMember({ store, caller: { account } }, brain.id);
  const connection = input.connection
    ? connectionIn(store, brain, held, input.connection)
    : undefined;
  const decision = decide([
    ...(known ? [accountStep(known)] : []),
    membershipStep(store, account, brain),
    brainStep(brain),
    ...(held ? profileSteps(context, member, held.profile, environment) : []),
    ...(input.connection ? connectionSteps(input.connection, connection) : []),
    ...(input.tool ? toolSteps(store, connection, input.tool) : []),
  ]);
  return { ...decision, tools: connection && seesTools ? offeredNames(store, connection.id) : [] };
}

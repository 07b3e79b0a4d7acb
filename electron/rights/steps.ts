import { type AccountRecord, requireEnabled } from '#electron/access/account-rows.ts';
import { type Membership, requireMember } from '#electron/access/membership.ts';
import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { driftOf, namesIn } from '#electron/catalogue/drift.ts';
import { offeredNames } from '#electron/catalogue/offers.ts';
import type { ProfileRow } from '#electron/catalogue/profile-rows.ts';
import { formerSources, requireRight, standingOf } from '#electron/catalogue/rights.ts';
import { filterOf } from '#electron/catalogue/rule-rows.ts';
import { passes } from '#electron/catalogue/tool-filter.ts';
import { approvedFor } from '#electron/catalogue/tools.ts';
import { requireEnvironmentOf, requireInUse, requireSwitchedOn } from '#electron/catalogue/use.ts';
import type { Moment } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import { instantText } from '#electron/store/values.ts';
import type { Unavailability } from '#shared/contract/connections.ts';
import type { RightsSource } from '#shared/contract/grants.ts';
import { Refusal } from '#shared/errors.ts';
import { originText, rightsText } from '#shared/rights.ts';

/** One step of the decision. `check` throws the refusal that stops it. */
export interface Step {
  id: string;
  title: string;
  check: () => unknown;
  notes?: () => string[];
}

function refuseUnless(holds: unknown, message: string): void {
  if (!holds) throw new Refusal('forbidden', message);
}

export function accountStep(account: AccountRecord): Step {
  return { id: 'account', title: 'The account is enabled', check: () => requireEnabled(account) };
}

export function membershipStep(store: Store, account: AccountRecord, brain: Membership): Step {
  return {
    id: 'membership',
    title: 'It is a member of the Brain',
    check: () => requireMember({ store, caller: { account } }, brain.name),
  };
}

export function brainStep(brain: Membership): Step {
  return { id: 'brain', title: 'The Brain is in use', check: () => requireInUse(brain) };
}

function sourceText(source: RightsSource): string {
  return `${rightsText(source.rights)} from ${originText(source)}`;
}

function sourceNotes(moment: Moment, member: Membership, profileId: string): string[] {
  const current = standingOf(moment, member, profileId).sources.map((source) => {
    const until = source.expiresAt ? `, until ${instantText(source.expiresAt)}` : '';
    return `Holds ${sourceText(source)}${until}.`;
  });
  const former = formerSources(moment, member.accountId, profileId).map((source) =>
    source.ended === 'expired' && source.expiresAt
      ? `${sourceText(source)} expired at ${instantText(source.expiresAt)}. Anyone with Share can renew it.`
      : `${sourceText(source)} lapsed: the provider has not confirmed that group lately. Signing in through the provider renews it.`,
  );
  return [...current, ...former];
}

/** `member` is asked for only once the membership step has passed. */
export function profileSteps(
  moment: Moment,
  member: () => Membership,
  profile: ProfileRow,
  environmentId: string | null,
): Step[] {
  return [
    {
      id: 'use',
      title: 'It holds Use on the profile',
      check: () => requireRight({ profile, ...standingOf(moment, member(), profile.id) }, 'use'),
      notes: () => sourceNotes(moment, member(), profile.id),
    },
    { id: 'profile', title: 'The profile is enabled', check: () => requireSwitchedOn(profile) },
    {
      id: 'environment',
      title: 'The environment fits',
      check: () => requireEnvironmentOf(moment.store, profile, environmentId),
    },
  ];
}

/** Each reason for which discovery leaves a connection out, in the order in which it tries them. */
const AVAILABILITY: Record<Unavailability, { title: string; refusal: string }> = {
  connection_disabled: {
    title: 'The connection is enabled',
    refusal: 'The connection is disabled. An admin can enable it, or its person if it is personal.',
  },
  definition_disabled: {
    title: 'Its connector is enabled',
    refusal: 'The connector is withdrawn. The installation owner can enable it.',
  },
  settings_invalid: {
    title: 'Its settings fit the connector',
    refusal: 'The connector has changed, and the settings no longer fit. Edit the connection.',
  },
};

export function connectionSteps(reference: string, connection: ConnectionRow | undefined): Step[] {
  // The words are the same whether or not the Brain has such a connection.
  const absent = `The profile holds no connection "${reference}". Whoever manages it can add one.`;
  return [
    {
      id: 'connection',
      title: 'The connection is in the profile',
      check: () => refuseUnless(connection, absent),
    },
    ...Object.entries(AVAILABILITY).map(([reason, { title, refusal }]) => ({
      id: reason,
      title,
      check: () => refuseUnless(connection?.unavailable !== reason, refusal),
    })),
  ];
}

/** A new tool counts, so that the answer about it is its drift, and not its spelling. */
function isKnown(store: Store, { id }: ConnectionRow, tool: string): boolean {
  return [...approvedFor(store, id), ...driftOf(store, id).added].some(({ name }) => name === tool);
}

export function toolSteps(
  store: Store,
  connection: ConnectionRow | undefined,
  tool: string,
): Step[] {
  const remedy =
    connection && tool.startsWith(`${connection.slug}__`)
      ? `Leave out "${connection.slug}__", which is added for hosts.`
      : 'Check the spelling, or have the connector updated.';
  return [
    {
      id: 'approved',
      title: 'The connection has the tool',
      check: () =>
        refuseUnless(
          connection && isKnown(store, connection, tool),
          `No tool "${tool}" is approved for this connection. ${remedy}`,
        ),
    },
    {
      id: 'filter',
      title: 'The filter lets it through',
      check: () =>
        refuseUnless(
          connection && passes(filterOf(store, connection), tool),
          `The connection's filter leaves out "${tool}". An admin can change it, or its person if it is personal.`,
        ),
    },
    {
      id: 'drift',
      title: 'The server lists it as approved',
      check: () =>
        refuseUnless(
          connection && !namesIn(driftOf(store, connection.id)).includes(tool),
          `"${tool}" is new, changed or gone on the server. The connection's page shows the change, and how to have it approved.`,
        ),
    },
    // What discovery itself reads comes last, so that no earlier step can allow more than it does.
    {
      id: 'offered',
      title: 'The connection offers the tool',
      check: () =>
        refuseUnless(
          connection && offeredNames(store, connection.id).includes(tool),
          `The connection withholds "${tool}". An admin can see why on its page.`,
        ),
    },
  ];
}

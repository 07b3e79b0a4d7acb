import { findAccount, requireAccount } from '#electron/access/account-rows.ts';
import {
  findMembership,
  type Membership,
  requireActive,
  requireMember,
} from '#electron/access/membership.ts';
import { audit } from '#electron/audit/record.ts';
import type { Context, Handlers, Moment } from '#electron/dispatch/context.ts';
import { requireRevision } from '#electron/dispatch/revisions.ts';
import { flag, type Store } from '#electron/store/store.ts';
import { instant } from '#electron/store/values.ts';
import type { Grant, Standing, Subject } from '#shared/contract/grants.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { inNameOrder } from '#shared/name-order.ts';
import { grantsOfProfile, isStored, saveGrant } from './grant-rows.ts';
import type { ProfileRow } from './profile-rows.ts';
import {
  addUp,
  collectiveStanding,
  type GrantRow,
  hasAnyRight,
  requireProfile,
  rightsOf,
  standingOf,
  workflowStanding,
} from './rights.ts';
import { findVersion, findWorkflow, versionById, type VersionRow } from './workflow-rows.ts';

type Grantee = Pick<GrantRow, 'kind' | 'subject'>;

function resolveSubject(
  store: Store,
  brain: Membership,
  { subject, rights }: Parsed<'grant.set'>,
): Grantee {
  if (subject.kind === 'everyone') return { kind: 'everyone', subject: '' };
  if (subject.kind === 'group') return { kind: 'group', subject: subject.name };
  if (subject.kind === 'workflow') {
    if (rights.manage || rights.share) {
      throw new Refusal('invalid', 'A Workflow can hold Use only. Leave out Manage and Share.');
    }
    const workflow = findWorkflow(store, brain.id, subject.name);
    const version = workflow && findVersion(store, workflow.id, subject.version);
    if (version) return { kind: 'workflow', subject: version.id };
    throw new Refusal(
      'not_found',
      `No Workflow "${subject.name}" has a version ${subject.version}. Publish it first.`,
    );
  }
  const account = requireAccount(store, subject.name);
  // A grant to someone who has left can still be removed.
  if (hasAnyRight(rights) && !findMembership(store, account.id, brain.id)) {
    throw new Refusal(
      'conflict',
      `${account.name} is not a member of "${brain.name}". An admin must add them first.`,
    );
  }
  return { kind: 'user', subject: account.id };
}

export function subjectOf(store: Store, { kind, subject }: Grantee): Subject {
  if (kind === 'everyone') return { kind };
  if (kind === 'workflow') {
    const { name, number } = versionById(store, subject) as VersionRow;
    return { kind, name, version: number };
  }
  return { kind, name: kind === 'user' ? requireAccount(store, subject).name : subject };
}

function standingOfGrantee(moment: Moment, profile: ProfileRow, grantee: Grantee): Standing {
  const { kind, subject } = grantee;
  if (kind === 'workflow') return workflowStanding(moment, profile.id, subject);
  if (kind !== 'user') {
    return collectiveStanding(moment, profile.id, kind === 'group' ? subject : null);
  }
  const member = findMembership(moment.store, subject, profile.brainId);
  if (!member || findAccount(moment.store, subject)?.disabled) return addUp([]);
  return standingOf(moment, member, profile.id);
}

/** By kind, which puts the grants that reach most people first, then by name and version. */
function placeInList({ subject }: Grant): string {
  if (subject.kind === 'everyone') return subject.kind;
  const version = subject.kind === 'workflow' ? ` v${subject.version}` : '';
  return `${subject.kind} ${subject.name}${version}`;
}

function listGrants(context: Context, input: Parsed<'grant.list'>): Output<'grant.list'> {
  const { store, now } = context;
  const brain = requireMember(context, input.brain);
  const profile = requireProfile(context, brain, input.profile, 'share');
  const grants = grantsOfProfile(store, profile.id).map((row): Grant => ({
    subject: subjectOf(store, row),
    rights: rightsOf(row),
    expiresAt: instant(row.expiresAt),
    expired: row.expiresAt !== null && row.expiresAt <= now,
    ...standingOfGrantee(context, profile, row),
  }));
  return { grants: inNameOrder(grants, placeInList), revision: profile.grantsRevision };
}

export function setGrant(context: Context, input: Parsed<'grant.set'>): Output<'grant.set'> {
  const { store, now } = context;
  const { rights } = input;
  const brain = requireMember(context, input.brain);
  const profile = requireProfile(context, brain, input.profile, 'share');
  requireActive(brain);
  requireRevision(context, profile.grantsRevision, input.revision);
  const grantee = resolveSubject(store, brain, input);
  const expiresAt = input.expiresAt && hasAnyRight(rights) ? Date.parse(input.expiresAt) : null;
  if (expiresAt !== null && expiresAt <= now) {
    throw new Refusal('invalid', 'The expiry is in the past. Choose a later time, or none.');
  }

  const { use, manage, share } = rights;
  const flags = { use: flag(use), manage: flag(manage), share: flag(share) };
  const grant = { ...grantee, ...flags, expiresAt };
  if (isStored(store, profile.id, grant)) {
    return { ...standingOfGrantee(context, profile, grantee), revision: profile.grantsRevision };
  }
  saveGrant(store, profile.id, grant);
  audit(context, hasAnyRight(rights) ? 'grant.set' : 'grant.remove', {
    brainId: brain.id,
    target: profile.name,
    detail: { subject: subjectOf(store, grantee), rights, expiresAt: instant(expiresAt) },
  });
  return { ...standingOfGrantee(context, profile, grantee), revision: profile.grantsRevision + 1 };
}

export const grantHandlers = {
  'grant.list': listGrants,
  'grant.set': setGrant,
} satisfies Partial<Handlers>;

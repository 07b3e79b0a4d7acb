import { findAccount } from '#electron/access/account-rows.ts';
import { setGrant } from '#electron/catalogue/grants.ts';
import { findProfile } from '#electron/catalogue/profile-rows.ts';
import { createProfile, profileHandlers } from '#electron/catalogue/profiles.ts';
import { requireProfile } from '#electron/catalogue/rights.ts';
import type { Subject } from '#shared/contract/grants.ts';
import type { Application } from './application.ts';
import { grantEntries } from './export.ts';
import { type GrantEntry, granteeKey, type ProfileEntry } from './format.ts';

function subjectIn({ user, group }: GrantEntry): Subject {
  if (user) return { kind: 'user', name: user };
  return group ? { kind: 'group', name: group } : { kind: 'everyone' };
}

function saveGrant({ context, brain }: Application, profile: string, grant: GrantEntry): void {
  const { rights, expiresAt } = grant;
  setGrant(context, {
    brain: brain.id,
    profile,
    revision: requireProfile(context, brain, profile, 'share').grantsRevision,
    subject: subjectIn(grant),
    rights: {
      use: rights.includes('use'),
      manage: rights.includes('manage'),
      share: rights.includes('share'),
    },
    expiresAt,
  });
}

function applyGrants(run: Application, path: string, entry: ProfileEntry, prune: boolean): void {
  const { context, brain } = run;
  const { id } = requireProfile(context, brain, entry.name, 'share');
  const held = new Map(grantEntries(context, id).map((grant) => [granteeKey(grant), grant]));
  const listed = new Set(entry.grants.map(granteeKey));
  for (const [key, grant] of prune ? held : []) {
    if (!listed.has(key)) run.attempt(path, () => saveGrant(run, id, { ...grant, rights: [] }));
  }

  for (const [index, grant] of entry.grants.entries()) {
    const at = `${path}[${index}]`;
    if (grant.user && !findAccount(context.store, grant.user)) {
      run.note(at, `Skipped: there is no account "${grant.user}". Enrol it, then apply again.`);
      continue;
    }
    const hasExpired = !!grant.expiresAt && Date.parse(grant.expiresAt) <= context.now;
    if (hasExpired) run.note(at, 'This grant has expired, so it gives no rights.');
    const rights = hasExpired ? [] : grant.rights;
    // An expired grant of the Brain's is left alone: no report could show its removal.
    if (rights.length === 0 && !held.has(granteeKey(grant))) continue;
    run.attempt(at, () => saveGrant(run, id, { ...grant, rights }));
  }
}

function saveProfile(run: Application, entry: ProfileEntry): void {
  const { context, brain } = run;
  const connections = entry.connections && run.soundConnections(entry.connections);
  const input = { ...entry, brain: brain.id, connections };
  const existing = findProfile(context.store, brain.id, entry.name);
  if (!existing) return void createProfile(context, input);
  const { id: profile, revision } = existing;
  profileHandlers['profile.update'](context, { ...input, profile, revision });
}

export function applyProfiles(run: Application, prune: boolean): void {
  for (const [index, entry] of run.file.profiles.entries()) {
    const path = `$.profiles[${index}]`;
    const isSound = run.attempt(path, () => saveProfile(run, entry));
    if (isSound) applyGrants(run, `${path}.grants`, entry, prune);
  }
}

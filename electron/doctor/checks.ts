import { listMemberships } from '#electron/access/membership.ts';
import { verifyAudit } from '#electron/audit/verify.ts';
import { connectionsInScope } from '#electron/catalogue/connection-rows.ts';
import { profilesOfBrain } from '#electron/catalogue/profile-rows.ts';
import { standingsIn } from '#electron/catalogue/rights.ts';
import type { TaskContext } from '#electron/dispatch/context.ts';
import { pauseOf } from '#electron/gateway/pause.ts';
import { listHosts } from '#electron/hosts/list.ts';
import { countSecrets } from '#electron/vault/secrets.ts';
import type { Vault } from '#electron/vault/vault.ts';
import { type Check, fault, type Seen, warning } from './check.ts';
import { examineConnections, examinePrograms } from './connection-checks.ts';

type Subject = TaskContext & { vault: Vault; home: string | null };

async function examineAudit(subject: Subject): Promise<Seen | null> {
  if (!subject.caller.account.isOwner) return null;
  const { entries, fault: broken } = await verifyAudit(subject, {});
  return {
    summary: `Intact up to entry ${entries}`,
    findings: broken ? [fault('The chain is broken.', broken.message, { section: 'audit' })] : [],
  };
}

/** It asks no keychain, so it causes no prompt. */
function examineVault({ vault, store, caller }: Subject): Seen {
  const { state, remedy } = vault.status();
  const summary = state === 'open' ? 'Open' : 'Not opened yet: nothing has needed a secret';
  if (!remedy) return { summary, findings: [] };
  // Only the owner is told whether it holds anything.
  const finding = caller.account.isOwner && countSecrets(store) > 0 ? fault : warning;
  const place = { section: 'settings', item: 'vault' } as const;
  return { summary, findings: [finding('Credentials cannot be stored or used.', remedy, place)] };
}

function examinePause({ store }: Subject): Seen {
  const paused = pauseOf(store);
  const remedy =
    'The installation owner can resume them under Approvals, or with "braincat resume".';
  const findings = paused
    ? [warning(`${paused.by} paused all calls.`, remedy, { section: 'approvals' })]
    : [];
  return { summary: 'Not paused', findings };
}

function examineUse(subject: Subject): Seen {
  const { store, caller } = subject;
  const brains = listMemberships(store, caller.account.id).filter(({ archived }) => !archived);
  const usable = brains.flatMap((brain) => {
    const standingOn = standingsIn(subject, brain, brain.id);
    return profilesOfBrain(store, brain.id).filter(
      ({ id, enabled }) => enabled && standingOn(id).effective.use,
    );
  });
  if (usable.length > 0) return { summary: `Use on ${usable.length} enabled`, findings: [] };

  const summary = 'Only your personal connections';
  if (connectionsInScope(store, caller.account.id).length > 0) return { summary, findings: [] };
  const problem = `${caller.account.name} has Use on no enabled profile, and so has no tools.`;
  const remedy = 'Nobody inherits Use. Anyone with Share on a profile can grant it.';
  return { summary, findings: [warning(problem, remedy, { section: 'profiles' })] };
}

function examineDevices({ store, caller: { account } }: Subject): Seen {
  const paired = store.count(
    'SELECT count(*) FROM devices WHERE account_id = ? AND revoked_at IS NULL',
    account.id,
  );
  const problem = `${account.name} has no device, so no host can call tools as them.`;
  const remedy = 'Pair one under Devices, or with "braincat device pair".';
  return {
    summary: `${paired} paired`,
    findings: paired > 0 ? [] : [warning(problem, remedy, { section: 'devices' })],
  };
}

function examineHosts({ store, caller, home }: Subject): Seen | null {
  if (!caller.account.isOwner || home === null) return null;
  const linked = listHosts(store, home).filter(({ link }) => link);
  const findings = linked.flatMap(({ host, title, file, problem, link }) => {
    const place = { section: 'hosts', item: file } as const;
    if (problem) return warning(`The config of ${title} cannot be read.`, problem, place);
    if (!link?.fault) return [];
    const remedy = `Connect it again under Hosts, or with "braincat host connect ${host}" and --file for a project's file.`;
    return warning(`${title} gets no tools. ${link.fault}`, remedy, place);
  });
  return { summary: `${linked.length} connected`, findings };
}

/** In the order of the report, after the folder's own. */
export const CATALOGUE_CHECKS: Check<Subject>[] = [
  { id: 'audit', title: 'Audit', examine: examineAudit },
  { id: 'vault', title: 'Vault', examine: examineVault },
  { id: 'calls', title: 'Calls', examine: examinePause },
  { id: 'programs', title: 'Programs', examine: examinePrograms },
  { id: 'connections', title: 'Connections', examine: examineConnections },
  { id: 'use', title: 'Profiles', examine: examineUse },
  { id: 'devices', title: 'Devices', examine: examineDevices },
  { id: 'hosts', title: 'Hosts', examine: examineHosts },
];

import { instantText } from '#electron/store/values.ts';
import type { AuditEntry } from '#shared/contract/audit.ts';
import type { Rights, Subject } from '#shared/contract/grants.ts';
import { rightsText } from '#shared/rights.ts';

type Detail = AuditEntry['detail'];
type Phrase = (target: string, detail: Detail) => string;

function grantee(detail: Detail): string {
  const subject = detail.subject as Subject | undefined;
  if (subject?.kind === 'user') return subject.name;
  if (subject?.kind === 'workflow') {
    return `version ${subject.version} of the Workflow ${subject.name}`;
  }
  return subject?.kind === 'group' ? `the group ${subject.name}` : 'all members';
}

function granted(target: string, detail: Detail): string {
  const until =
    typeof detail.expiresAt === 'string' ? `, until ${instantText(detail.expiresAt)}` : '';
  const rights = rightsText((detail.rights ?? {}) as Partial<Rights>);
  return `gave ${grantee(detail)} ${rights} on ${target}${until}`;
}

/** Actions that do not read as "verb the noun". */
const PHRASES = new Map<string, Phrase>([
  ['installation.create', () => 'set up this installation'],
  ['session.start', () => 'signed in'],
  ['session.end', () => 'signed out'],
  ['member.set', (target, { role }) => `gave ${target} the role ${String(role)}`],
  ['member.leave', () => 'left the Brain'],
  ['account.changePassword', () => 'changed their password'],
  ['account.resetPassword', (target) => `reset the password of ${target}`],
  ['invitation.accept', () => 'accepted an invitation'],
  ['invitation.revoke', (target) => `revoked the invitation of ${target}`],
  ['grant.set', granted],
  ['grant.remove', (target, detail) => `removed the grant to ${grantee(detail)} on ${target}`],
  ['operation.open', (target) => `opened an operation from the device ${target}`],
  ['brain.transfer', (target) => `transferred the ownership of ${target}`],
  ['connection.setSecrets', (target) => `set credentials of the connection ${target}`],
  ['connection.dropSecrets', (target) => `dropped credentials of the connection ${target}`],
  ['connection.setFilter', (target) => `changed the tool filter of the connection ${target}`],
  ['connection.setPolicy', (target) => `changed the call policy of the connection ${target}`],
  ['connection.health', (target) => `noted a change in the health of the connection ${target}`],
  ['connection.drift', (target) => `found that the tools of the connection ${target} differ`],
  ['connection.accept', (target) => `accepted tools of the connection ${target}`],
  ['oauth.signIn', (target) => `signed the connection ${target} in`],
  ['oauth.signOut', (target) => `signed the connection ${target} out`],
  ['oauth.lapse', (target) => `found the sign-in of ${target} expired or revoked`],
  ['oauth.setClient', (target) => `set the OAuth client of ${target}`],
  ['oauth.removeClient', (target) => `removed the OAuth client of ${target}`],
  ['connection.stop', (target) => `stopped a server of the connection ${target}`],
  ['activity.configure', () => 'changed how long servers idle and calls are kept'],
  [
    'agent.publish',
    (target, { version }) => `published version ${String(version)} of the Agent ${target}`,
  ],
  [
    'agent.retire',
    (target, { version }) => `retired version ${String(version)} of the Agent ${target}`,
  ],
  ['approval.allow', (target) => `allowed a call to the connection ${target}`],
  ['approval.deny', (target) => `denied a call to the connection ${target}`],
  ['backup.create', () => 'made a backup'],
  ['backup.restore', () => 'restored this installation from a backup'],
  ['backup.replace', () => 'replaced this installation with a backup'],
  ['workflow.run', (target) => `started a run of the Workflow ${target}`],
  ['workflow.cancel', (target) => `cancelled a run of the Workflow ${target}`],
  ['workflow.schedule', (target) => `scheduled the Workflow ${target}`],
  ['workflow.unschedule', (target) => `removed the schedule of the Workflow ${target}`],
  ['host.connect', (target) => `connected the host ${target}`],
  ['host.disconnect', (target) => `disconnected the host ${target}`],
  ['host.deleteBackup', (target) => `deleted the backup of the config of ${target}`],
  ['calls.pause', () => 'paused all calls'],
  ['calls.resume', () => 'resumed calls'],
  ['vault.addSlot', () => 'added a way to unlock the vault'],
  ['vault.removeSlot', () => 'removed a way to unlock the vault'],
  ['vault.setPassphrase', () => "set the vault's passphrase"],
  ['vault.unlockRefused', () => 'failed to unlock the vault'],
]);

const NOUNS = new Map([
  ['agent', 'Agent'],
  ['brain', 'Brain'],
  ['definition', 'connector'],
  ['oidc', 'sign-in provider'],
  ['workflow', 'Workflow'],
]);

const PAST_TENSES = new Map(
  Object.entries({
    add: 'added',
    approve: 'approved',
    archive: 'archived',
    create: 'created',
    disable: 'disabled',
    enable: 'enabled',
    invite: 'invited',
    lock: 'locked',
    pair: 'paired',
    publish: 'published',
    register: 'registered',
    remove: 'removed',
    rename: 'renamed',
    reset: 'reset',
    restore: 'restored',
    revoke: 'revoked',
    set: 'changed',
    unlock: 'unlocked',
    update: 'changed',
  }),
);

/** Completes a sentence that starts with the actor. Any action gets one, known or not. */
export function summarise(action: string, target: string, detail: Detail): string {
  const quoted = `"${target}"`;
  const phrase = PHRASES.get(action);
  if (phrase) return phrase(quoted, detail);
  const [kind = '', verb = ''] = action.split('.');
  const done = PAST_TENSES.get(verb);
  if (!done) return `did ${action} on ${quoted}`;
  const thing = `the ${NOUNS.get(kind) ?? kind}`;
  return target === kind ? `${done} ${thing}` : `${done} ${thing} ${quoted}`;
}

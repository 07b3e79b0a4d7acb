import { instantText } from '#electron/store/values.ts';
import type { AuditEntry } from '#shared/contract/audit.ts';
import type { HealthState } from '#shared/contract/connections.ts';
import type { Rights, Subject } from '#shared/contract/grants.ts';
import { rightsText } from '#shared/rights.ts';

type Detail = AuditEntry['detail'];
type Phrase = (target: string, detail: Detail) => string;

function grantee(detail: Detail): string {
  const subject = detail.subject as Subject | undefined;
  if (subject?.kind === 'user') return subject.name;
  if (subject?.kind === 'workflow') {
    return `version ${subject.version} of the Workflow "${subject.name}"`;
  }
  return subject?.kind === 'group' ? `the group ${subject.name}` : 'all members';
}

function granted(target: string, detail: Detail): string {
  const until =
    typeof detail.expiresAt === 'string' ? `, until ${instantText(detail.expiresAt)}` : '';
  const rights = rightsText((detail.rights ?? {}) as Partial<Rights>);
  return `gave ${grantee(detail)} ${rights} on ${target}${until}`;
}

/** A personal connection is recorded by its id alone, which tells a reader nothing. */
function connection(target: string, { personal }: Detail): string {
  return personal ? 'a personal connection' : `the connection ${target}`;
}

function onConnection(phrase: Phrase): Phrase {
  return (target, detail) => phrase(connection(target, detail), detail);
}

function decided(verb: string): Phrase {
  return onConnection((named, { tool }) =>
    typeof tool === 'string'
      ? `${verb} a call to "${tool}" on ${named}`
      : `${verb} a call to ${named}`,
  );
}

function renamed(noun: string): Phrase {
  return (target, { from }) => `renamed the ${noun} "${String(from)}" to ${target}`;
}

const FINDINGS = new Map<unknown, string>([
  ['ok', 'working'],
  ['unreachable', 'unreachable'],
  ['auth_required', 'in need of credentials'],
  ['auth_error', 'refusing its credentials'],
] satisfies [HealthState, string][]);

function healthFound(named: string, { state }: Detail): string {
  const finding = FINDINGS.get(state);
  return finding ? `found ${named} ${finding}` : `noted a change in the health of ${named}`;
}

function connectorSet(target: string, { enabled, allowPersonal }: Detail): string {
  if (!enabled) return `set the connector ${target} to disabled`;
  const personal = allowPersonal ? ', for personal connections too' : '';
  return `set the connector ${target} to enabled${personal}`;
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
  ['brain.transfer', (target, { to }) => `made "${String(to)}" the owner of the Brain ${target}`],
  ['brain.rename', renamed('Brain')],
  ['environment.rename', renamed('environment')],
  ['definition.set', connectorSet],
  ['member.remove', (target) => `removed ${target} from the Brain`],
  ['account.invite', (target) => `made an invitation for ${target}`],
  ['oidc.configure', (target) => `configured the sign-in provider ${target}`],
  ['oidc.link', (target) => `linked the account ${target} to the sign-in provider`],
  ['oidc.unlink', (target) => `unlinked the account ${target} from the sign-in provider`],
  ['oidc.groups', (target) => `noted a change in the groups of ${target}`],
  ['policy.set', () => "changed the installation's policy"],
  ['registry.update', () => 'changed the settings of community search'],
  ['connection.add', onConnection((named) => `added ${named}`)],
  ['connection.update', onConnection((named) => `changed ${named}`)],
  ['connection.remove', onConnection((named) => `removed ${named}`)],
  ['connection.setSecrets', onConnection((named) => `set credentials of ${named}`)],
  ['connection.dropSecrets', onConnection((named) => `dropped credentials of ${named}`)],
  ['connection.setFilter', onConnection((named) => `changed the tool filter of ${named}`)],
  ['connection.setPolicy', onConnection((named) => `changed the approval policy of ${named}`)],
  ['connection.health', onConnection(healthFound)],
  ['connection.drift', onConnection((named) => `found that the tools of ${named} differ`)],
  ['connection.accept', onConnection((named) => `accepted tools of ${named}`)],
  ['oauth.signIn', onConnection((named) => `signed ${named} in`)],
  ['oauth.signOut', onConnection((named) => `signed ${named} out`)],
  ['oauth.lapse', onConnection((named) => `found the sign-in of ${named} expired or revoked`)],
  ['oauth.setClient', onConnection((named) => `set the OAuth client of ${named}`)],
  ['oauth.removeClient', onConnection((named) => `removed the OAuth client of ${named}`)],
  ['connection.stop', onConnection((named) => `stopped a server of ${named}`)],
  ['activity.configure', () => 'changed how long servers idle and calls are kept'],
  [
    'agent.publish',
    (target, { version }) => `published version ${String(version)} of the Agent ${target}`,
  ],
  [
    'agent.retire',
    (target, { version }) => `retired version ${String(version)} of the Agent ${target}`,
  ],
  ['approval.allow', decided('allowed')],
  ['approval.deny', decided('denied')],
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
  ['profile', 'tool group'],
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
    lock: 'locked',
    pair: 'paired',
    publish: 'published',
    register: 'registered',
    remove: 'removed',
    reset: 'reset',
    restore: 'restored',
    revoke: 'revoked',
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

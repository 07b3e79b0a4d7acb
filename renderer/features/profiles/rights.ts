import {
  type Right,
  type Rights,
  RIGHTS,
  type RightsSource,
  type Standing,
  type Subject,
} from '#shared/contract/grants.ts';

export const NO_RIGHTS: Rights = { use: false, manage: false, share: false };

export const RIGHT_LABELS: Record<Right, string> = { use: 'Use', manage: 'Manage', share: 'Share' };

export const RIGHT_HINTS: Record<Right, string> = {
  use: 'Discover and call its tools',
  manage: 'Choose which connections it holds',
  share: 'Set grants, including one’s own',
};

const inWords = new Intl.ListFormat('en-GB');

/** "Use and Share", or "" for none. */
export function nameRights(rights: Rights): string {
  return inWords.format(RIGHTS.filter((right) => rights[right]).map((held) => RIGHT_LABELS[held]));
}

export function nameSource(source: RightsSource): string {
  const names: Record<RightsSource['kind'], string> = {
    user: 'a direct grant',
    group: `the group ${source.group}`,
    everyone: 'the grant to all members',
    admin: 'the admin role',
  };
  return names[source.kind];
}

export function nameSubject(subject: Subject): string {
  return subject.kind === 'everyone' ? 'All members' : subject.name;
}

export function subjectKey(subject: Subject): string {
  return `${subject.kind}:${nameSubject(subject)}`;
}

/** What someone still holds once a grant is gone. */
export function describeRemaining({ sources }: Standing): string {
  if (sources.length === 0) return 'No rights remain.';
  const held = sources.map((source) => `${nameRights(source.rights)} from ${nameSource(source)}`);
  return `Still held: ${held.join('; ')}.`;
}

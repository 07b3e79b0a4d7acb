import {
  type Right,
  type Rights,
  RIGHTS,
  type Standing,
  type Subject,
} from '#shared/contract/grants.ts';
import { originText, rightsText } from '#shared/rights.ts';

export const NO_RIGHTS: Rights = { use: false, manage: false, share: false };

export const RIGHT_HINTS: Record<Right, string> = {
  use: 'Discover and call its tools',
  manage: 'Choose which connections it holds',
  share: 'Set grants, including one’s own',
};

export function isEmpty(rights: Rights): boolean {
  return !RIGHTS.some((right) => rights[right]);
}

export function nameSubject(subject: Subject): string {
  if (subject.kind === 'workflow') return `${subject.name} v${subject.version}`;
  return subject.kind === 'everyone' ? 'All members' : subject.name;
}

export function subjectKey(subject: Subject): string {
  return `${subject.kind}:${nameSubject(subject)}`;
}

/** What someone still holds once a grant is gone. */
export function describeRemaining({ sources }: Standing): string {
  if (sources.length === 0) return 'No rights remain.';
  const held = sources.map((source) => `${rightsText(source.rights)} from ${originText(source)}`);
  return `Still held: ${held.join('; ')}.`;
}

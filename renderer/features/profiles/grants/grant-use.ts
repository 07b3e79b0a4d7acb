import { call, change } from '#renderer/app/queries.ts';
import type { Subject } from '#shared/contract/grants.ts';
import { NO_RIGHTS, subjectKey } from '../rights.ts';

/** Adds Use to the subject's own grant. Its other rights and its expiry stay, unless it has lapsed. */
export async function grantUse(brain: string, profile: string, subject: Subject): Promise<void> {
  const { grants, revision } = await call('grant.list', { brain, profile });
  const own = grants.find(
    (grant) => !grant.expired && subjectKey(grant.subject) === subjectKey(subject),
  );
  const rights = { ...(own?.rights ?? NO_RIGHTS), use: true };
  await change('grant.set', {
    brain,
    profile,
    subject,
    rights,
    expiresAt: own?.expiresAt,
    revision,
  });
}

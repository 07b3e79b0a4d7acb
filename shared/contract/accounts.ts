import { z } from 'zod';
import { type Instant, newPassword, nothing, password, reference, username } from './fields.ts';
import { type Done, PEOPLE, PEOPLE_AND_VISITORS, read, task, write } from './method.ts';
import type { Identity } from './sessions.ts';

export interface AccountSummary extends Identity {
  disabled: boolean;
  hasPassword: boolean;
  /** When the open invitation expires, if there is one. */
  invitedUntil: Instant | null;
  sessionCount: number;
  deviceCount: number;
  createdAt: Instant;
}

export interface Invitation {
  username: string;
  /** Shown once: only its hash is kept. */
  code: string;
  expiresAt: Instant;
}

/** The code travels in the fragment, which a browser never sends to a server or a proxy. */
export function invitationLink(origin: string, code: string): string {
  return `${origin}/#invitation=${code}`;
}

const oneAccount = z.strictObject({ user: reference });

/** The code alone, or the whole link. */
const invitation = z.strictObject({ code: z.string().max(2000) });

export const accountMethods = {
  'account.list': read(PEOPLE, nothing).returns<{ accounts: AccountSummary[] }>(),

  /** Without a password, the account cannot sign in until it accepts an invitation. */
  'account.add': task(
    PEOPLE,
    z.strictObject({ username, password: newPassword.optional() }),
  ).returns<Identity>(),

  /** Ends its sessions, devices and invitation. Enabling it brings none of them back. */
  'account.disable': write(PEOPLE, oneAccount).returns<AccountSummary>(),
  'account.enable': write(PEOPLE, oneAccount).returns<AccountSummary>(),

  /** Enrols the username if it is new. For an existing account it is a password reset. */
  'account.invite': write(PEOPLE, z.strictObject({ username })).returns<Invitation>(),
  'invitation.revoke': write(PEOPLE, oneAccount).returns<Done>(),
  'invitation.preview': read(PEOPLE_AND_VISITORS, invitation).returns<Omit<Invitation, 'code'>>(),
  /** Sets the password, ends the account's sessions, and signs the caller in as it. */
  'invitation.accept': task(
    PEOPLE_AND_VISITORS,
    invitation.extend({ password: newPassword }),
  ).returns<{ account: Identity }>(),

  /** The caller's own. It ends their other sessions. */
  'account.changePassword': task(
    PEOPLE,
    z.strictObject({ current: password, password: newPassword }),
  ).returns<Done>(),
  /** Anyone's, the owner's too: the way back in for whoever holds the data folder. */
  'account.resetPassword': task(
    ['operator'],
    oneAccount.extend({ password: newPassword }),
  ).returns<Identity>(),
};

import { z } from 'zod';
import { name, type Named, newPassword, nothing, password, username } from './fields.ts';
import { type Done, PEOPLE, PEOPLE_AND_VISITORS, read, task, write } from './method.ts';

export interface Identity {
  id: string;
  username: string;
  isOwner: boolean;
}

export interface SessionState {
  /** True until the installation owner exists. */
  firstRun: boolean;
  /** Whether this caller needs the one-time link that `serve` prints to do the first run. */
  needsSetupLink: boolean;
  account: Identity | null;
  /** False for an account that signs in only through the provider, and when signed out. */
  hasPassword: boolean;
  /** The installation owner's username, for a signed-in person who must ask them. */
  owner: string | null;
}

export const sessionMethods = {
  'session.state': read(PEOPLE_AND_VISITORS, nothing).returns<SessionState>(),

  'setup.run': task(
    PEOPLE_AND_VISITORS,
    z.strictObject({
      owner: username,
      password: newPassword,
      brain: name,
      setupToken: z.string().max(200).optional(),
    }),
  ).returns<{ account: Identity; brain: Named }>(),

  'session.signIn': task(
    ['visitor', 'person'],
    z.strictObject({ username: z.string().max(200), password }),
  ).returns<{ account: Identity }>(),

  'session.signOut': write(['person'], nothing).returns<Done>(),

  /** The stamp differs whenever anything that a screen shows may have changed. */
  'changes.poll': read(PEOPLE, nothing).returns<{ stamp: string }>(),
};

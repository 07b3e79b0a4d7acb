import { z } from 'zod';
import { newPassword, username } from './fields.ts';
import { PEOPLE, task } from './method.ts';
import type { Identity } from './sessions.ts';

export const accountMethods = {
  /** Without a password, the account cannot sign in until it accepts an invitation. */
  'account.add': task(
    PEOPLE,
    z.strictObject({ username, password: newPassword.optional() }),
  ).returns<Identity>(),
};

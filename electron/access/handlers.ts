import { accountHandlers } from './accounts.ts';
import { brainHandlers } from './brains.ts';
import { environmentHandlers } from './environments.ts';
import { invitationHandlers } from './invitations.ts';
import { memberHandlers } from './members.ts';

export const accessHandlers = {
  ...accountHandlers,
  ...invitationHandlers,
  ...brainHandlers,
  ...memberHandlers,
  ...environmentHandlers,
};

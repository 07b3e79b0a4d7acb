import { connectionViewHandlers } from './connection-views.ts';
import { connectionHandlers } from './connections.ts';
import { definitionHandlers } from './definitions.ts';
import { discoveryHandlers } from './discovery.ts';
import { grantHandlers } from './grants.ts';
import { operationHandlers } from './operations.ts';
import { profileViewHandlers } from './profile-views.ts';
import { profileHandlers } from './profiles.ts';
import { registrationHandlers } from './registration.ts';
import { reviewHandlers } from './review.ts';
import { ruleHandlers } from './rules.ts';

export const catalogueHandlers = {
  ...registrationHandlers,
  ...definitionHandlers,
  ...connectionViewHandlers,
  ...connectionHandlers,
  ...reviewHandlers,
  ...ruleHandlers,
  ...profileViewHandlers,
  ...profileHandlers,
  ...grantHandlers,
  ...operationHandlers,
  ...discoveryHandlers,
};

import type { Handlers } from '#electron/dispatch/context.ts';
import type { agentMethods } from '#shared/contract/agents.ts';
import { createAgent, removeAgent, updateAgent } from './drafts.ts';
import { publishAgent, retireVersion } from './publishing.ts';
import { diffVersion, exportAgent, getAgent, listAgents } from './views.ts';

export const agentHandlers: Handlers<keyof typeof agentMethods> = {
  'agent.list': listAgents,
  'agent.get': getAgent,
  'agent.create': createAgent,
  'agent.update': updateAgent,
  'agent.remove': removeAgent,
  'agent.publish': publishAgent,
  'agent.retire': retireVersion,
  'agent.export': exportAgent,
  'agent.diff': diffVersion,
};

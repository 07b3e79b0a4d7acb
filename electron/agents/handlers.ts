import { requireMember } from '#electron/access/membership.ts';
import type { Handlers } from '#electron/dispatch/context.ts';
import type { agentMethods } from '#shared/contract/agents.ts';
import { requireAgent, visibleAgents } from './agent-rows.ts';
import { createAgent, removeAgent, updateAgent } from './drafts.ts';
import { publishAgent, retireVersion } from './publishing.ts';
import { describeAgent, diffVersion, exportAgent } from './views.ts';

export const agentHandlers: Handlers<keyof typeof agentMethods> = {
  'agent.list': (context, input) => ({
    agents: visibleAgents(context.store, requireMember(context, input.brain)),
  }),
  'agent.get': (context, input) => {
    const brain = requireMember(context, input.brain);
    return describeAgent(context, brain, requireAgent(context.store, brain, input.agent));
  },
  'agent.create': createAgent,
  'agent.update': updateAgent,
  'agent.remove': removeAgent,
  'agent.publish': publishAgent,
  'agent.retire': retireVersion,
  'agent.export': exportAgent,
  'agent.diff': diffVersion,
};

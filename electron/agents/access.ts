import {
  type Membership,
  requireActive,
  requireAdmin,
  requireMember,
} from '#electron/access/membership.ts';
import type { Context } from '#electron/dispatch/context.ts';
import type { Parsed } from '#shared/contract/index.ts';
import { type AgentRow, requireAgent } from './agent-rows.ts';

interface AgentInBrain {
  brain: Membership;
  agent: AgentRow;
}

export function requireVisibleAgent(context: Context, input: Parsed<'agent.get'>): AgentInBrain {
  const brain = requireMember(context, input.brain);
  return { brain, agent: requireAgent(context.store, brain, input.agent) };
}

/** Filters and the names of credentials are configuration, which is for admins. */
export function requireHistory(context: Context, input: Parsed<'agent.get'>): AgentRow {
  const { brain, agent } = requireVisibleAgent(context, input);
  requireAdmin(brain, "read an Agent's compiled versions");
  return agent;
}

/** The Agent, for a caller who is about to change it. */
export function administerAgent(context: Context, input: Parsed<'agent.get'>): AgentInBrain {
  const found = requireVisibleAgent(context, input);
  requireAdmin(found.brain, 'change its Agents');
  requireActive(found.brain);
  return found;
}

import { namedEnvironment } from '#electron/access/environments.ts';
import { isAdmin, type Membership, requireMember } from '#electron/access/membership.ts';
import { connectionById } from '#electron/catalogue/connection-rows.ts';
import { summariseConnection } from '#electron/catalogue/connection-views.ts';
import type { Context } from '#electron/dispatch/context.ts';
import { Outlet } from '#electron/gateway/outlet.ts';
import { named } from '#electron/store/values.ts';
import type {
  AgentConnection,
  AgentDetail,
  AgentDraft,
  CompiledAgent,
  CompiledConnection,
} from '#shared/contract/agents.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import { byName } from '#shared/name-order.ts';
import { requireHistory, requireVisibleAgent } from './access.ts';
import { type AgentRow, attachedConnections, visibleAgents } from './agent-rows.ts';
import { compile } from './compile.ts';
import { changesBetween } from './diff.ts';
import { placesOfUse } from './use.ts';
import {
  connectionsOf,
  type Content,
  contentFor,
  findVersion,
  requireVersion,
  type StoredVersion,
  versionsOf,
} from './version-rows.ts';

const NO_USE =
  'You need Use on an enabled tool group that holds it. Anyone with Share on one can grant it.';

function describeConnection(
  context: Context,
  brain: Membership,
  { id, filter }: CompiledConnection,
): AgentConnection[] {
  const { store } = context;
  const connection = connectionById(store, id);
  if (!connection) return [];
  const outlet = new Outlet(store, connection, connection.slug, filter);
  const places = new Set(placesOfUse(context, brain, connection).map((at) => at.environmentId));
  const environments = places.has(null) ? [] : [...places];
  return [
    {
      ...named(connection),
      personal: !!connection.personal,
      obstacle: places.size === 0 ? NO_USE : outlet.unavailability,
      environments: environments.flatMap((place) => namedEnvironment(store, place) ?? []),
      toolCount: outlet.offered().length,
    },
  ];
}

function describePublished(
  context: Context,
  brain: Membership,
  stored: StoredVersion,
): AgentDetail['published'] {
  const connections = connectionsOf(contentFor(brain.accountId, stored));
  return {
    ...stored.version,
    instructions: stored.artifact.instructions,
    connections: byName(
      connections.flatMap((compiled) => describeConnection(context, brain, compiled)),
    ),
  };
}

function describeDraft(
  { store }: Context,
  brain: Membership,
  agent: AgentRow,
  published: Content | undefined,
): AgentDraft {
  const attached = attachedConnections(store, brain, agent.id);
  return {
    instructions: agent.instructions,
    connections: byName(attached).map((connection) => summariseConnection(store, connection)),
    revision: agent.revision,
    changes: changesBetween(published, compile(store, agent, attached)),
  };
}

export function describeAgent(context: Context, brain: Membership, agent: AgentRow): AgentDetail {
  const current = findVersion(context.store, agent);
  const content = current && contentFor(brain.accountId, current);
  return {
    ...named(agent),
    version: agent.version,
    published: current ? describePublished(context, brain, current) : null,
    draft: isAdmin(brain) ? describeDraft(context, brain, agent, content) : null,
    versions: isAdmin(brain) ? versionsOf(context.store, agent.id) : [],
  };
}

export function getAgent(context: Context, input: Parsed<'agent.get'>): AgentDetail {
  const { brain, agent } = requireVisibleAgent(context, input);
  return describeAgent(context, brain, agent);
}

export function listAgents(context: Context, input: Parsed<'agent.list'>): Output<'agent.list'> {
  return { agents: byName(visibleAgents(context.store, requireMember(context, input.brain))) };
}

export function exportAgent(context: Context, input: Parsed<'agent.export'>): CompiledAgent {
  const stored = requireVersion(context.store, requireHistory(context, input), input.version);
  return { ...stored.version, ...contentFor(context.caller.account.id, stored) };
}

export function diffVersion(context: Context, input: Parsed<'agent.diff'>): Output<'agent.diff'> {
  const { store, caller } = context;
  const agent = requireHistory(context, input);
  const after = requireVersion(store, agent, input.version);
  const before = findVersion(store, agent, after.version.number - 1);
  const seen = (stored: StoredVersion): Content => contentFor(caller.account.id, stored);
  return {
    version: after.version.number,
    changes: changesBetween(before && seen(before), seen(after)),
  };
}

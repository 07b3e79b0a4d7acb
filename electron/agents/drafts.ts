import { randomUUID } from 'node:crypto';
import { administer, type Membership } from '#electron/access/membership.ts';
import { audit, changedFields } from '#electron/audit/record.ts';
import { requireRoomInBrain } from '#electron/catalogue/capacity.ts';
import { type ConnectionRow, findConnection } from '#electron/catalogue/connection-rows.ts';
import { requireConnectionIn } from '#electron/catalogue/connection-scope.ts';
import { eachOnce, onlyIn } from '#electron/catalogue/connection-sets.ts';
import type { Context } from '#electron/dispatch/context.ts';
import { refuseProblems } from '#electron/dispatch/problems.ts';
import { requireRevision } from '#electron/dispatch/revisions.ts';
import { looksLikeSecret } from '#electron/manifests/secrets.ts';
import type { Store } from '#electron/store/store.ts';
import type { AgentDetail } from '#shared/contract/agents.ts';
import type { Parsed } from '#shared/contract/index.ts';
import type { Done } from '#shared/contract/method.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { administerAgent } from './access.ts';
import {
  type AgentRow,
  attach,
  attachedConnections,
  detach,
  findAgent,
  saveAgent,
} from './agent-rows.ts';
import { describeAgent } from './views.ts';

type AgentEdits = Omit<Parsed<'agent.update'>, 'brain' | 'agent' | 'revision'>;

function requireAttachable(store: Store, brain: Membership, references: string[]): ConnectionRow[] {
  const found = references.map(
    (reference) =>
      findConnection(store, brain.id, reference) ??
      requireConnectionIn(store, brain.accountId, reference),
  );
  const connections = eachOnce(found);
  if (connections.length <= LIMITS.connectionsPerAgent) return connections;
  throw new Refusal(
    'capacity',
    `An Agent has at most ${LIMITS.connectionsPerAgent} connections. Split it in two.`,
  );
}

function requireFreeName(store: Store, { id, brainId, name }: AgentRow): void {
  const holder = findAgent(store, brainId, name);
  if (!holder || holder.id === id) return;
  throw new Refusal('conflict', `There is an Agent "${holder.name}" already. Use another name.`);
}

/** Members and hosts read the instructions, and a published version can never be changed. */
function requireNoSecret(instructions: string): void {
  const line = instructions.split('\n').findIndex(looksLikeSecret) + 1;
  if (line === 0) return;
  const message = `line ${line} looks like it holds a secret. Keep that in the connection's credentials instead`;
  refuseProblems([{ path: '$.instructions', message }]);
}

/** Other admins read the audit, so personal connections stay out of it. */
function sharedNames(connections: ConnectionRow[]): string[] {
  return connections.filter(({ personal }) => !personal).map(({ name }) => name);
}

/** Checks `edits`, stores them and audits them. */
function editAgent(
  context: Context,
  brain: Membership,
  current: AgentRow,
  edits: AgentEdits,
): AgentDetail {
  const { store } = context;
  const { name = current.name, instructions = current.instructions } = edits;
  const edited = { ...current, name, instructions };
  requireFreeName(store, edited);
  requireNoSecret(instructions);
  const held = attachedConnections(store, brain, current.id);
  const wanted = edits.connections ? requireAttachable(store, brain, edits.connections) : held;
  const [added, removed] = [onlyIn(wanted, held), onlyIn(held, wanted)];
  const changed = changedFields(current, edited);
  const isNew = current.revision === 0;
  const isSame = [changed, added, removed].every((list) => list.length === 0);
  if (isSame && !isNew) return describeAgent(context, brain, current);

  const saved = saveAgent(store, edited);
  for (const { id } of added) attach(store, saved.id, id);
  for (const { id } of removed) detach(store, saved.id, id);
  audit(context, isNew ? 'agent.create' : 'agent.update', {
    brainId: brain.id,
    target: name,
    detail: { changed, added: sharedNames(added), removed: sharedNames(removed) },
  });
  return describeAgent(context, brain, saved);
}

export function createAgent(context: Context, input: Parsed<'agent.create'>): AgentDetail {
  const brain = administer(context, input.brain, 'create Agents');
  requireRoomInBrain(context.store, brain.id, 'agents');
  const blank: AgentRow = {
    id: randomUUID(),
    brainId: brain.id,
    name: input.name,
    instructions: '',
    revision: 0,
    version: null,
  };
  return editAgent(context, brain, blank, input);
}

export function updateAgent(context: Context, input: Parsed<'agent.update'>): AgentDetail {
  const { brain, agent } = administerAgent(context, input);
  requireRevision(context, agent.revision, input.revision);
  return editAgent(context, brain, agent, input);
}

export function removeAgent(context: Context, input: Parsed<'agent.remove'>): Done {
  const { brain, agent } = administerAgent(context, input);
  context.store.run('DELETE FROM agents WHERE id = ?', agent.id);
  audit(context, 'agent.remove', { brainId: brain.id, target: agent.name });
  return {};
}

import { isDeepStrictEqual } from 'node:util';
import { audit } from '#electron/audit/record.ts';
import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import type { Context } from '#electron/dispatch/context.ts';
import { requireRevision } from '#electron/dispatch/revisions.ts';
import { named, quoted } from '#electron/store/values.ts';
import type { AgentSummary } from '#shared/contract/agents.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { administerAgent } from './access.ts';
import { attachedConnections, requireAgent } from './agent-rows.ts';
import { compile } from './compile.ts';
import { contentFor, findVersion, requireVersion, saveVersion } from './version-rows.ts';

/** Health is not asked: a server that is down today may be up when the Agent runs. */
function requireEnabled(attached: ConnectionRow[]): void {
  const names = attached.filter(({ enabled }) => !enabled).map(({ name }) => name);
  if (names.length === 0) return;
  throw new Refusal(
    'conflict',
    `An Agent cannot be published with a disabled connection. Enable or detach ${quoted(names)}.`,
    { names },
  );
}

export function publishAgent(
  context: Context,
  input: Parsed<'agent.publish'>,
): Output<'agent.publish'> {
  const { store } = context;
  const { brain, agent } = administerAgent(context, input);
  requireRevision(context, agent.revision, input.revision);
  const attached = attachedConnections(store, brain, agent.id);
  requireEnabled(attached);
  const content = compile(store, agent, attached);
  const current = findVersion(store, agent);
  if (current && isDeepStrictEqual(content, contentFor(brain.accountId, current))) {
    return { ...current.version, outcome: 'unchanged' };
  }
  // Other people's personal connections carry over as those people published them.
  const personal = { ...current?.personal, [brain.accountId]: content.personalConnections };
  const number = saveVersion(context, agent, { artifact: content.artifact, personal });
  const { version } = requireVersion(store, agent, number);
  const detail = { version: number, hash: version.hash };
  audit(context, 'agent.publish', { brainId: brain.id, target: agent.name, detail });
  return { ...version, outcome: 'published' };
}

export function retireVersion(context: Context, input: Parsed<'agent.retire'>): AgentSummary {
  const { store, now } = context;
  const { brain, agent } = administerAgent(context, input);
  const { number, retiredAt } = requireVersion(store, agent, input.version).version;
  if (retiredAt === null) {
    const retire = 'UPDATE agent_versions SET retired_at = ? WHERE agent_id = ? AND number = ?';
    store.run(retire, now, agent.id, number);
    const detail = { version: number };
    audit(context, 'agent.retire', { brainId: brain.id, target: agent.name, detail });
  }
  return { ...named(agent), version: requireAgent(store, brain, agent.id).version };
}

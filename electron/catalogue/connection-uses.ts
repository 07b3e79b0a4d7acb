import { findMembership, isAdmin } from '#electron/access/membership.ts';
import type { Context } from '#electron/dispatch/context.ts';
import type { Flag } from '#electron/store/store.ts';
import { named } from '#electron/store/values.ts';
import type { AgentUse } from '#shared/contract/connections.ts';
import type { Named } from '#shared/contract/fields.ts';
import type { ConnectionRow } from './connection-rows.ts';

interface UseRow extends Named {
  brainId: string;
  inDraft: Flag;
  /** A JSON array. */
  versions: string;
}

/** The draft counts as version null. */
const AGENT_USES = `SELECT id, name, brain_id AS brainId, max(number IS NULL) AS inDraft,
    json_group_array(number ORDER BY number) FILTER (WHERE number IS NOT NULL) AS versions
  FROM (
    SELECT agent_id, NULL AS number FROM agent_connections WHERE connection_id = @id
    UNION ALL
    SELECT agent_id, number FROM agent_version_connections JOIN agent_versions USING (agent_id, number)
    WHERE connection_id = @id AND retired_at IS NULL
  ) CROSS JOIN agents ON id = agent_id GROUP BY id ORDER BY name_key`;

/** The Agents whose draft or unretired versions use a connection, as far as the caller sees them. */
export function agentsUsing({ store, caller }: Context, connection: ConnectionRow): AgentUse[] {
  return store.all<UseRow>(AGENT_USES, { id: connection.id }).flatMap((row) => {
    const brain = findMembership(store, caller.account.id, row.brainId);
    if (!brain) return [];
    const draft = !!row.inDraft && isAdmin(brain);
    const versions = JSON.parse(row.versions) as number[];
    // Nobody else can detach a personal connection, so it is held only while its person can.
    const blocksRemoval = !connection.personal || (isAdmin(brain) && !brain.archived);
    const use = { ...named(row), brain: named(brain), draft, versions, blocksRemoval };
    return draft || versions.length > 0 ? [use] : [];
  });
}

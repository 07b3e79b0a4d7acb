import { namedEnvironment } from '#electron/access/environments.ts';
import { membersOf } from '#electron/access/members.ts';
import type { Membership } from '#electron/access/membership.ts';
import { attachedConnections, requireAgent, visibleAgents } from '#electron/agents/agent-rows.ts';
import {
  type ConnectionRow,
  connectionsInScope,
  connectionsOfProfile,
} from '#electron/catalogue/connection-rows.ts';
import { definitionById, manifestOf } from '#electron/catalogue/definition-rows.ts';
import { grantsOfProfile } from '#electron/catalogue/grant-rows.ts';
import { subjectOf } from '#electron/catalogue/grants.ts';
import { type ProfileRow, profilesOfBrain } from '#electron/catalogue/profile-rows.ts';
import { filterOf, policyOf } from '#electron/catalogue/rule-rows.ts';
import { approvedTools } from '#electron/catalogue/tools.ts';
import { workflowsOfBrain } from '#electron/catalogue/workflow-rows.ts';
import { secretStates } from '#electron/connect/secrets.ts';
import type { Moment } from '#electron/dispatch/context.ts';
import { canonicalJson } from '#electron/manifests/fingerprint.ts';
import type { Store } from '#electron/store/store.ts';
import { instant, nameKey } from '#electron/store/values.ts';
import { draftOf } from '#electron/workflows/drafts.ts';
import { RIGHTS } from '#shared/contract/grants.ts';
import type { JsonObject, Tool } from '#shared/manifest.ts';
import {
  type BrainContents,
  type ConnectionEntry,
  FORMAT,
  type GrantEntry,
  type ProfileEntry,
} from './format.ts';

/** The same on every machine, whatever its locale. */
function sortedBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return items.toSorted((one, other) => (keyOf(one) < keyOf(other) ? -1 : 1));
}

function namesOf(connections: ConnectionRow[]): string[] {
  const shared = connections.filter(({ personal }) => !personal).map(({ name }) => name);
  return sortedBy(shared, nameKey);
}

/** Where a connection's approved tools differ from its connector's. */
export function acceptanceOf(
  store: Store,
  connectionId: string,
): { acceptedTools: Tool[]; retiredTools: string[] } {
  return {
    acceptedTools: sortedBy(approvedTools(store, { connectionId }), ({ name }) => name),
    retiredTools: store.column(
      'SELECT name FROM retired_tools WHERE connection_id = ? ORDER BY name',
      connectionId,
    ),
  };
}

function connectionEntry(store: Store, connection: ConnectionRow): ConnectionEntry {
  const secrets = secretStates(store, connection).filter(
    ({ declared, setAt }) => declared || setAt,
  );
  return {
    name: connection.name,
    slug: connection.slug,
    description: connection.description,
    connector: connection.definitionKey,
    environment: namedEnvironment(store, connection.environmentId)?.name ?? null,
    enabled: !!connection.enabled,
    restricted: !!connection.restricted,
    target: connection.target,
    placement: connection.placement,
    runner: connection.runner,
    credentialAlias: connection.credentialAlias,
    settings: JSON.parse(canonicalJson(JSON.parse(connection.settings))) as JsonObject,
    secrets: secrets.map(({ name }) => name).sort(),
    filter: filterOf(store, connection),
    policy: policyOf(store, connection),
    ...acceptanceOf(store, connection.id),
  };
}

/** Without those that have expired, or that name a Workflow's version, which no file holds. */
export function grantEntries({ store, now }: Moment, profileId: string): GrantEntry[] {
  const rows = grantsOfProfile(store, profileId).filter(
    ({ kind, expiresAt }) => kind !== 'workflow' && (expiresAt === null || expiresAt > now),
  );
  return rows.map((row) => {
    const subject = subjectOf(store, row);
    return {
      [subject.kind]: subject.kind === 'everyone' || subject.name,
      rights: RIGHTS.filter((right) => row[right]),
      expiresAt: instant(row.expiresAt) ?? undefined,
    };
  });
}

function profileEntry(moment: Moment, profile: ProfileRow): ProfileEntry {
  return {
    name: profile.name,
    description: profile.description,
    environment: namedEnvironment(moment.store, profile.environmentId)?.name ?? null,
    enabled: !!profile.enabled,
    connections: namesOf(connectionsOfProfile(moment.store, profile.id)),
    grants: grantEntries(moment, profile.id),
  };
}

/** `brain` is an admin's membership. */
export function contentsOf(moment: Moment, brain: Membership): BrainContents {
  const { store } = moment;
  return {
    members: membersOf(store, brain.id).map(({ username, role }) => ({ name: username, role })),
    environments: store.column(
      'SELECT name FROM environments WHERE brain_id = ? ORDER BY name_key',
      brain.id,
    ),
    connections: connectionsInScope(store, brain.id).map((row) => connectionEntry(store, row)),
    profiles: profilesOfBrain(store, brain.id).map((row) => profileEntry(moment, row)),
    agents: visibleAgents(store, brain).map(({ id, name }) => ({
      name,
      instructions: requireAgent(store, brain, id).instructions,
      connections: namesOf(attachedConnections(store, brain, id)),
    })),
    workflows: workflowsOfBrain(store, brain.id).map((row) => draftOf(store, row)),
  };
}

export function exportBrain(moment: Moment, brain: Membership): string {
  const { store } = moment;
  const used = new Set(connectionsInScope(store, brain.id).map((row) => row.definitionId));
  const manifests = [...used].map((id) => manifestOf(store, definitionById(store, id)));
  // Last, since their schemas are long and seldom read.
  const connectors = sortedBy(manifests, ({ key }) => nameKey(key));
  const file = { format: FORMAT, ...contentsOf(moment, brain), connectors };
  return `${JSON.stringify(file, null, 2)}\n`;
}

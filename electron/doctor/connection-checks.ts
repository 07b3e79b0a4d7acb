import { constants, existsSync } from 'node:fs';
import { listMemberships } from '#electron/access/membership.ts';
import { type ConnectionRow, connectionsInScope } from '#electron/catalogue/connection-rows.ts';
import { mayConfigure, type Scope } from '#electron/catalogue/connection-scope.ts';
import { headOf, visibleDefinitions } from '#electron/catalogue/definition-rows.ts';
import { secretStates } from '#electron/connect/secrets.ts';
import type { Context } from '#electron/dispatch/context.ts';
import type { Store } from '#electron/store/store.ts';
import { quoted } from '#electron/store/values.ts';
import type { HealthState } from '#shared/contract/connections.ts';
import type { Finding } from '#shared/contract/doctor.ts';
import type { ManifestHead } from '#shared/manifest.ts';
import { fault, type Seen, warning } from './check.ts';
import { mayAccess } from './folder-checks.ts';

const UNHEALTHY: Partial<Record<HealthState, string>> = {
  unreachable: 'could not be reached at its last check',
  auth_required: 'has no credentials',
  auth_error: 'had its credentials refused at its last check',
};

/** The caller's own connections and those of their Brains, except what is switched off. */
function connectionsInUse({ store, caller }: Context): { scope: Scope; row: ConnectionRow }[] {
  const brains = listMemberships(store, caller.account.id).filter(({ archived }) => !archived);
  const scopes: Scope[] = brains.map((brain) => ({ id: brain.id, brain }));
  return [...scopes, { id: caller.account.id, brain: null }].flatMap((scope) =>
    connectionsInScope(store, scope.id)
      .filter(({ enabled }) => enabled)
      .map((row) => ({ scope, row })),
  );
}

function unsetSecrets(store: Store, row: ConnectionRow): string[] {
  return secretStates(store, row)
    .filter(({ declared, setAt }) => declared && !setAt)
    .map(({ name }) => name);
}

/** Every member sees a connection's state. Causes may quote its configuration, so they do not. */
function connectionFindings(store: Store, scope: Scope, row: ConnectionRow): Finding[] {
  const { brain } = scope;
  const name = brain ? `"${row.name}" in "${brain.name}"` : `Your connection "${row.name}"`;
  const place = {
    section: 'connections',
    item: row.id,
    brainId: brain?.id,
    personal: !brain,
  } as const;
  const configures = mayConfigure(scope);
  const findings: Finding[] = [];

  function add(finding: typeof fault, problem: string, remedy: string): void {
    const told = configures ? remedy : `Ask an admin of "${brain?.name}" to look at it.`;
    findings.push(finding(`${name} ${problem}.`, told, place));
  }

  if (row.unavailable === 'definition_disabled') {
    add(warning, 'has a disabled connector', 'The installation owner can enable the connector.');
    return findings;
  }
  if (row.misfit) {
    add(fault, 'no longer fits its connector', `Edit it, or disable it. ${row.misfit}`);
  }
  const illness = UNHEALTHY[row.health];
  if (illness) add(fault, illness, row.healthCause ?? 'Test the connection to learn why.');
  if (row.driftCount > 0) {
    add(warning, 'has tools that changed since their approval', 'Review the changes on its page.');
  }
  if (!configures) return findings;

  // A server that answered without a secret does not need it.
  const unset = row.health === 'unknown' ? unsetSecrets(store, row) : [];
  if (unset.length > 0) {
    const remedy = 'Enter it on its page, or with "braincat connection secret".';
    add(warning, `has no value for ${quoted(unset)}`, remedy);
  }
  if (row.placement !== 'central') {
    add(warning, 'has no runner attached, so its calls fail', 'Change its placement to central.');
  }
  return findings;
}

export function examineConnections(context: Context): Seen {
  const all = connectionsInUse(context);
  const unchecked = all.filter(({ row }) => row.health === 'unknown').length;
  return {
    summary: `${all.length} enabled${unchecked > 0 ? `, ${unchecked} not checked yet` : ''}`,
    findings: all.flatMap(({ scope, row }) => connectionFindings(context.store, scope, row)),
  };
}

function obstacleTo({ command, cwd }: ManifestHead): string | null {
  if (!command) return null;
  if (!existsSync(command)) return `${command} does not exist`;
  if (!mayAccess(command, constants.X_OK)) return `${command} is not executable`;
  return cwd && !existsSync(cwd) ? `its working folder ${cwd} does not exist` : null;
}

/** The owner approved every program. Others are told of those behind what they configure. */
export function examinePrograms(context: Context): Seen | null {
  const { store, caller } = context;
  const { isOwner } = caller.account;
  const used = new Set(
    connectionsInUse(context)
      .filter(({ scope, row }) => mayConfigure(scope) && row.placement === 'central')
      .map(({ row }) => row.definitionId),
  );
  const programs = visibleDefinitions(store, caller.account).filter(
    ({ id, transport, enabled }) => transport === 'stdio' && enabled && (isOwner || used.has(id)),
  );
  if (programs.length === 0) return null;

  const remedy = isOwner
    ? 'Put it back, or import the manifest again with the right path.'
    : 'Ask the installation owner to put it back, or to correct the path.';
  const findings = programs.flatMap((definition) => {
    const obstacle = obstacleTo(headOf(definition));
    if (!obstacle) return [];
    const finding = used.has(definition.id) ? fault : warning;
    const place = { section: 'connectors', item: definition.key } as const;
    return [finding(`"${definition.name}" cannot start: ${obstacle}.`, remedy, place)];
  });
  return { summary: `${programs.length} in place`, findings };
}

import { describeProblems } from '#electron/dispatch/problems.ts';
import { checkSettings } from '#electron/manifests/settings.ts';
import { checkTarget } from '#electron/manifests/target.ts';
import type { JsonObject, ManifestHead, Problem } from '#shared/manifest.ts';
import type { ConnectionFields } from './connection-rows.ts';
import type { DefinitionRow } from './definition-rows.ts';

type Permission = Pick<DefinitionRow, 'transport' | 'allowPersonal'>;

export function allowsPersonal(definition: Permission): boolean {
  return definition.transport !== 'stdio' || !!definition.allowPersonal;
}

function placementProblem(head: ManifestHead, connection: ConnectionFields): Problem | null {
  const { placement, runner } = connection;
  if (!head.placements.includes(placement)) {
    return { path: '$.placement', message: `must be one of: ${head.placements.join(', ')}` };
  }
  if (placement === 'central' && runner !== null) {
    return { path: '$.runner', message: 'must be left out for a central connection' };
  }
  if (placement !== 'central' && runner === null) {
    return { path: '$.runner', message: `is needed for a ${placement} connection` };
  }
  return null;
}

function aliasProblem(head: ManifestHead, { credentialAlias }: ConnectionFields): Problem | null {
  const aliases = head.credential_aliases;
  if (credentialAlias === null || aliases.includes(credentialAlias)) return null;
  const message =
    aliases.length > 0 ? `must be one of: ${aliases.join(', ')}` : 'this connector has no aliases';
  return { path: '$.credentialAlias', message };
}

function personalProblem(definition: Permission, connection: ConnectionFields): Problem | null {
  if (!connection.personal || allowsPersonal(definition)) return null;
  return {
    path: '$.personal',
    message: 'the installation owner has not allowed personal connections of this program',
  };
}

/** Every fault that whoever edits a connection can mend. */
export function configurationProblems(head: ManifestHead, connection: ConnectionFields): Problem[] {
  return [
    ...checkTarget(head.transport, connection.target),
    ...checkSettings(head, JSON.parse(connection.settings) as JsonObject),
    placementProblem(head, connection),
    aliasProblem(head, connection),
  ].filter((problem) => problem !== null);
}

/** Why a connection does not fit its definition, or null where it does. */
export function misfitOf(
  head: ManifestHead,
  connection: ConnectionFields,
  definition: Permission,
): string | null {
  const problems = [
    ...configurationProblems(head, connection),
    personalProblem(definition, connection),
  ].filter((problem) => problem !== null);
  return problems.length > 0 ? describeProblems(problems) : null;
}

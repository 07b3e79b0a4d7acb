import { isDeepStrictEqual } from 'node:util';
import { environmentId } from '#electron/access/environments.ts';
import type { Context } from '#electron/dispatch/context.ts';
import { flag } from '#electron/store/store.ts';
import type { Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import type { ConnectionFields } from './connection-rows.ts';
import { type DefinitionRow, headOf, isInstallationWide } from './definition-rows.ts';

export type ConnectionEdits = Omit<
  Parsed<'connection.update'>,
  'brain' | 'personal' | 'connection' | 'revision' | 'confirmed'
>;

function given<Value>(edit: Value | undefined, current: Value): Value {
  return edit === undefined ? current : edit;
}

function editedEnvironment(
  { store }: Context,
  current: ConnectionFields,
  edit: ConnectionEdits['environment'],
): string | null {
  if (edit === undefined) return current.environmentId;
  if (edit !== null && current.personal) {
    throw new Refusal('invalid', 'A personal connection has no environment: it is in no Brain.');
  }
  return environmentId(store, current.scopeId, edit);
}

/** The same settings in another order are no change. */
function editedSettings(current: string, edit: ConnectionEdits['settings']): string {
  return !edit || isDeepStrictEqual(edit, JSON.parse(current)) ? current : JSON.stringify(edit);
}

/** Only the owner may point the service at a private address: in person, or in a manifest. */
function isOwnersChoice({ caller }: Context, definition: DefinitionRow, target: string): boolean {
  if (caller.account.isOwner) return true;
  return isInstallationWide(definition) && headOf(definition).url === target;
}

/** A connection's fields as they would be after `edits`. Nothing is checked or stored. */
export function applyEdits(
  context: Context,
  definition: DefinitionRow,
  current: ConnectionFields,
  edits: ConnectionEdits,
): ConnectionFields {
  const target = given(edits.target, current.target);
  const retargeted = target !== current.target;
  return {
    ...current,
    name: given(edits.name, current.name),
    description: given(edits.description, current.description),
    environmentId: editedEnvironment(context, current, edits.environment),
    target,
    publicOnly: retargeted
      ? flag(!isOwnersChoice(context, definition, target))
      : current.publicOnly,
    placement: given(edits.placement, current.placement),
    runner: given(edits.runner, edits.placement === 'central' ? null : current.runner),
    credentialAlias: given(edits.credentialAlias, current.credentialAlias),
    settings: editedSettings(current.settings, edits.settings),
    enabled: flag(given(edits.enabled, !!current.enabled)),
    restricted: flag(given(edits.restricted, !!current.restricted)),
  };
}

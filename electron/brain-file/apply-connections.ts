import { environmentId } from '#electron/access/environments.ts';
import {
  type ConnectionRow,
  connectionsInScope,
  connectionsOfProfile,
  findConnection,
} from '#electron/catalogue/connection-rows.ts';
import { requireConnectionIn } from '#electron/catalogue/connection-scope.ts';
import { addConnection, connectionHandlers } from '#electron/catalogue/connections.ts';
import { fitsEnvironment, profilesHolding } from '#electron/catalogue/profile-rows.ts';
import { profileHandlers } from '#electron/catalogue/profiles.ts';
import { ruleHandlers } from '#electron/catalogue/rules.ts';
import { nameKey } from '#electron/store/values.ts';
import { Refusal } from '#shared/errors.ts';
import type { Application } from './application.ts';
import { applyAcceptance } from './apply-tools.ts';
import type { ConnectionEntry } from './format.ts';

/**
 * Neither a connection nor a profile that holds it can move to another environment first. So it
 * leaves those profiles whose connections the file is about to set anyway.
 */
function leaveProfiles(run: Application, connection: ConnectionRow, to: string | null): void {
  const { context, brain, file } = run;
  const { store } = context;
  const moved = { environmentId: environmentId(store, brain.id, to) };
  for (const profile of profilesHolding(store, connection.id)) {
    const entry = file.profiles.find(({ name }) => nameKey(name) === nameKey(profile.name));
    if (!entry?.connections || fitsEnvironment(profile, moved)) continue;
    const held = connectionsOfProfile(store, profile.id).map(({ id }) => id);
    profileHandlers['profile.update'](context, {
      brain: brain.id,
      profile: profile.id,
      revision: profile.revision,
      connections: held.filter((id) => id !== connection.id),
    });
  }
}

function update(run: Application, connection: ConnectionRow, entry: ConnectionEntry): void {
  if (nameKey(entry.connector) !== nameKey(connection.definitionKey)) {
    throw new Refusal(
      'conflict',
      `"${connection.name}" is a connection of "${connection.definitionKey}", which cannot change. Give the new one another name.`,
    );
  }
  if (entry.environment !== undefined) leaveProfiles(run, connection, entry.environment);
  connectionHandlers['connection.update'](run.context, {
    ...entry,
    brain: run.brain.id,
    connection: connection.id,
    revision: connection.revision,
    // All that the file drops is confirmed together, before the commit.
    confirmed: true,
  });
}

function add({ context, brain }: Application, entry: ConnectionEntry): void {
  const isTaken = connectionsInScope(context.store, brain.id).some(
    ({ slug }) => slug === entry.slug,
  );
  const slug = isTaken ? undefined : entry.slug;
  addConnection(context, { ...entry, brain: brain.id, definition: entry.connector, slug });
}

function applyRules(run: Application, path: string, entry: ConnectionEntry): void {
  const { context, brain } = run;
  const { name, filter, policy } = entry;
  const current = (): ConnectionRow => requireConnectionIn(context.store, brain.id, name);
  const which = { brain: brain.id, connection: name };
  if (filter) {
    const input = { ...which, ...filter, revision: current().revision };
    run.attempt(`${path}.filter`, () => ruleHandlers['connection.setFilter'](context, input));
  }
  if (policy) {
    const input = { ...which, ...policy, revision: current().revision };
    run.attempt(`${path}.policy`, () => ruleHandlers['connection.setPolicy'](context, input));
  }
  run.attempt(path, () => applyAcceptance(run, entry));
  const { slug } = current();
  if (entry.slug && entry.slug !== slug) {
    run.note(`${path}.slug`, `It is "${slug}" here: a slug is unique, and never changes.`);
  }
}

export function applyConnections(run: Application): void {
  for (const [index, entry] of run.file.connections.entries()) {
    const path = `$.connections[${index}]`;
    const existing = findConnection(run.context.store, run.brain.id, entry.name);
    const isSound =
      !run.hasFailed('connector', entry.connector) &&
      run.attempt(path, () => (existing ? update(run, existing, entry) : add(run, entry)));
    if (isSound) applyRules(run, path, entry);
    else run.markFailed('connection', entry.name);
  }
}

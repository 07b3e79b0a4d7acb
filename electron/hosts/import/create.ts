import { requireConnectionIn, requireScope } from '#electron/catalogue/connection-scope.ts';
import { addConnection } from '#electron/catalogue/connections.ts';
import { approveFirstListing } from '#electron/catalogue/drift.ts';
import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { ruleHandlers } from '#electron/catalogue/rules.ts';
import { storeSecrets } from '#electron/connect/secrets.ts';
import type { Context } from '#electron/dispatch/context.ts';
import { definitionFor } from '#electron/lanes/generated-definitions.ts';
import { quoted } from '#electron/store/values.ts';
import type { Secrets } from '#electron/vault/secrets.ts';
import { Refusal } from '#shared/errors.ts';
import { blanksIn, type Planned } from './plan.ts';
import { fill, type Slot } from './slots.ts';

/** A server that the owner confirmed, with the answers to its blanks. */
export interface Choice {
  server: Planned;
  answers: Map<string, string>;
}

function valuesOf(
  { server, answers }: Choice,
  wanted: (slot: Slot) => boolean,
): Record<string, string> {
  const entries = server.slots.filter(wanted).flatMap(({ name, value }) => {
    const text = fill(value, answers);
    return text === undefined ? [] : [[name, text] as const];
  });
  return Object.fromEntries(entries);
}

export function secretsOf(choice: Choice): Record<string, string> {
  return valuesOf(choice, ({ isSecret }) => isSecret);
}

/** Makes the definition, the connection and its secrets. Call it in a transaction. */
export function createConnection(
  context: Context,
  brain: string,
  choice: Choice,
  secrets: Secrets | null,
): ConnectionRow {
  const { server, answers } = choice;
  const missing = blanksIn(server)
    .filter(({ name, required }) => required && !answers.get(name)?.trim())
    .map(({ name }) => name);
  if (missing.length > 0) throw new Refusal('invalid', `Give a value for ${quoted(missing)}.`);

  const scope = requireScope(context, { brain });
  const { id } = addConnection(context, {
    brain,
    name: server.name,
    slug: server.slug,
    definition: definitionFor(context, scope, server.manifest),
    target: fill(server.target, answers),
    settings: valuesOf(choice, ({ isSecret }) => !isSecret),
  });
  const { revision } = requireConnectionIn(context.store, scope.id, id);
  const added = { brain, connection: id, revision };
  ruleHandlers['connection.setFilter'](context, { ...added, ...server.filter });
  approveFirstListing(context.store, id, true);
  const connection = requireConnectionIn(context.store, scope.id, id);
  if (secrets) storeSecrets(context, secrets, connection, secretsOf(choice));
  return connection;
}

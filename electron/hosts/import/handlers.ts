import { requireOwner } from '#electron/access/account-rows.ts';
import { administer } from '#electron/access/membership.ts';
import { summariseConnection } from '#electron/catalogue/connection-views.ts';
import type { Context, Handlers, TaskContext } from '#electron/dispatch/context.ts';
import type { Parts } from '#electron/parts.ts';
import type { Secrets } from '#electron/vault/secrets.ts';
import type { hostImportMethods, ImportResult } from '#shared/contract/host-import.ts';
import { Refusal } from '#shared/errors.ts';
import { type Choice, createConnection, secretsOf } from './create.ts';
import { describePlanned, plan } from './plan.ts';
import { fillProfile } from './profile.ts';
import { readSources } from './sources.ts';

/** Returns the Brain's id. An import reads the OS user's files, and approves programs. */
function requireImporter(context: Context, brain: string | undefined): string {
  requireOwner(context, 'import servers from a host');
  return administer(context, brain, 'import servers').id;
}

/** In a transaction of its own, so that one bad entry stops no other. */
function importOne(
  task: TaskContext,
  brain: string,
  choice: Choice,
  secrets: Secrets | null,
): ImportResult {
  const { id, name, existing } = choice.server;
  try {
    return task.commit((context) => {
      const row = existing ?? createConnection(context, brain, choice, secrets);
      const connection = summariseConnection(context.store, row, { withCause: true });
      return { id, name, outcome: existing ? 'unchanged' : 'created', connection };
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { id, name, outcome: 'failed', reason: error.message };
  }
}

export function hostImportHandlers(parts: Parts): Handlers<keyof typeof hostImportMethods> {
  return {
    'hostImport.preview': async (task, input) => {
      const brain = requireImporter(task, input.brain);
      const { candidates, ...leftOut } = await readSources(parts.upstream, input.sources);
      const servers = await plan(parts, brain, candidates);
      return { servers: servers.map(describePlanned), ...leftOut };
    },

    'hostImport.apply': async (task, input) => {
      const brain = requireImporter(task, input.brain);
      const { candidates } = await readSources(parts.upstream, input.sources);
      const planned = await plan(parts, brain, candidates);
      const wanted = new Map(input.servers.map(({ id, values }) => [id, values]));
      const choices = Array.from(wanted, ([id, values]): Choice => {
        const server = planned.find((one) => one.id === id);
        if (server) return { server, answers: new Map(Object.entries(values)) };
        throw new Refusal(
          'stale',
          'A config file or this Brain has changed since the preview, so nothing was imported. Review it again.',
        );
      });
      const needsVault = choices.some((choice) => Object.keys(secretsOf(choice)).length > 0);
      const secrets = needsVault ? await parts.vault.open() : null;
      return { results: choices.map((choice) => importOne(task, brain, choice, secrets)) };
    },

    'hostImport.profile': (context, input) => {
      requireImporter(context, input.brain);
      return fillProfile(context, input);
    },
  };
}

import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import {
  configureConnection,
  requireConfigurer,
  requireConnection,
} from '#electron/catalogue/connection-scope.ts';
import { driftOf, namesByKind } from '#electron/catalogue/drift.ts';
import { findListing } from '#electron/catalogue/listings.ts';
import type { Context, Handlers, TaskContext } from '#electron/dispatch/context.ts';
import { requireRevision } from '#electron/dispatch/revisions.ts';
import type { Parts } from '#electron/parts.ts';
import { instant } from '#electron/store/values.ts';
import type { ProbeReport } from '#shared/contract/health.ts';
import type { Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import type { Prober } from './prober.ts';
import { checkSecrets, clearSecret, manifestHead, secretStates, storeSecrets } from './secrets.ts';

const CHECK_LASTS_MS = 15 * 60_000;

type Methods = `connection.${'secrets' | 'setSecrets' | 'clearSecret' | 'test' | 'opened'}`;

/** By ids, which still name the same connection after a wait. */
function placeOf({ id, personal, scopeId }: ConnectionRow): Parsed<'connection.test'> {
  return personal ? { personal: true, connection: id } : { brain: scopeId, connection: id };
}

/** For a caller who may still configure the connection, now that the probe is over. */
function probeReport({ commit }: TaskContext, probed: ConnectionRow): ProbeReport {
  return commit((context) => {
    const { connection } = configureConnection(context, placeOf(probed));
    return {
      health: connection.health,
      checkedAt: instant(connection.checkedAt),
      cause: connection.healthCause,
      toolCount: connection.toolCount,
      drift: namesByKind(driftOf(context.store, connection.id)),
      setAside: findListing(context.store, connection.id)?.setAside ?? [],
    };
  });
}

/** Looking at a connection never starts a program, nor makes the first contact with a server. */
function isDueForCheck({ now }: Context, connection: ConnectionRow): boolean {
  const { transport, checkedAt, unavailable } = connection;
  if (transport === 'stdio' || checkedAt === null || unavailable) return false;
  return now - checkedAt > CHECK_LASTS_MS;
}

export function connectHandlers({ vault }: Parts, prober: Prober): Handlers<Methods> {
  return {
    'connection.secrets': (context, input) => {
      const { scope, connection } = requireConnection(context, input);
      requireConfigurer(scope, "see a connection's credentials");
      return { secrets: secretStates(context.store, connection) };
    },

    'connection.setSecrets': async (context, input) => {
      const { connection } = configureConnection(context, input);
      if (checkSecrets(manifestHead(context.store, connection), input.values).size === 0) {
        throw new Refusal('invalid', 'values: give at least one secret');
      }
      const secrets = await vault.open();
      context.commit((later) => {
        const current = configureConnection(later, placeOf(connection)).connection;
        // The values are meant for the target that their person saw.
        requireRevision(later, current.revision, input.revision ?? connection.revision);
        storeSecrets(later, secrets, current, input.values);
      });
      await prober.probeIfPossible(connection.id);
      return probeReport(context, connection);
    },

    'connection.clearSecret': async (context, input) => {
      const { connection } = configureConnection(context, input);
      const wasSet = context.commit((same) => clearSecret(same, connection, input.name));
      if (wasSet) await prober.probeIfPossible(connection.id);
      return probeReport(context, connection);
    },

    'connection.test': async (context, input) => {
      const { connection } = configureConnection(context, input);
      await prober.probe(connection.id);
      return probeReport(context, connection);
    },

    'connection.opened': async (context, input) => {
      const { scope, connection } = requireConnection(context, input);
      const isDue = !scope.brain?.archived && isDueForCheck(context, connection);
      return { probed: isDue && (await prober.probeIfPossible(connection.id)) };
    },
  };
}

import { connectionById, type ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { definitionById, headOf } from '#electron/catalogue/definition-rows.ts';
import { declaredSecrets } from '#electron/manifests/values.ts';
import type { OAuth } from '#electron/oauth/oauth.ts';
import type { Parts } from '#electron/parts.ts';
import { quoted } from '#electron/store/values.ts';
import type { Endpoint } from '#electron/upstream/endpoint.ts';
import { UpstreamFailure } from '#electron/upstream/failure.ts';
import { listSecrets } from '#electron/vault/secrets.ts';
import { BEARER, OAUTH_PREFIX } from '#shared/contract/health.ts';
import { Refusal } from '#shared/errors.ts';
import type { JsonObject, ManifestHead } from '#shared/manifest.ts';
import {
  placesOf,
  programEndpoint,
  remoteEndpoint,
  secretFault,
  secretNames,
  type Values,
} from './delivery.ts';
import { secretOwner } from './secrets.ts';

/** Turns a connection, with its settings and secrets, into a way to reach its server. */
export class Endpoints {
  readonly #parts: Parts;
  readonly #oauth: OAuth;

  constructor(parts: Parts, oauth: OAuth) {
    this.#parts = parts;
    this.#oauth = oauth;
  }

  /**
   * Opens the vault only if a secret is stored. It does not look at the connection's own switch,
   * so that a disabled connection can be tested.
   */
  async resolve(connection: ConnectionRow): Promise<Endpoint> {
    const head = this.#requireReachable(connection);
    const setup = this.setup(connection);
    const values: Values = {
      settings: JSON.parse(connection.settings) as JsonObject,
      secrets: await this.#readSecrets(connection, head),
    };
    const endpoint = await this.#endpointOf(connection, head, values);
    // A secret that was entered meanwhile may be meant for another target.
    if (!this.isCurrent(connection.id, setup)) {
      throw new Refusal('stale', `"${connection.name}" was changed just now. Try again.`);
    }
    return endpoint;
  }

  /** Changes with whatever a server is started with, and not with a refreshed token. */
  stamp(connection: ConnectionRow): string {
    return this.#stamp(connection, 'version');
  }

  /** As `stamp`, but blind to OAuth, which changes its own secrets in the course of a request. */
  setup(connection: ConnectionRow): string {
    return this.#stamp(connection, 'NULL');
  }

  isCurrent(connectionId: string, setup: string): boolean {
    const connection = connectionById(this.#parts.store, connectionId);
    return !!connection && this.setup(connection) === setup;
  }

  #stamp(connection: ConnectionRow, ofOAuthSecret: 'version' | 'NULL'): string {
    const { id, definitionId, target, publicOnly, placement, credentialAlias, settings } =
      connection;
    const stored = this.#parts.store.get<object>(
      `SELECT hash, (
         SELECT group_concat(iif(instr(name, @prefix) = 1, ${ofOAuthSecret}, version) ORDER BY name)
         FROM secrets WHERE connection_id = @id AND account_id IS NULL AND alias = @alias
       ) AS secrets FROM definitions WHERE id = @definitionId`,
      { id, definitionId, alias: credentialAlias ?? '', prefix: OAUTH_PREFIX },
    );
    return JSON.stringify([stored, target, publicOnly, placement, credentialAlias, settings]);
  }

  #requireReachable({ name, definitionId, placement, misfit }: ConnectionRow): ManifestHead {
    const definition = definitionById(this.#parts.store, definitionId);
    if (!definition.enabled) {
      const message = `"${definition.key}" is disabled. The installation owner can enable it.`;
      throw new Refusal('conflict', message);
    }
    if (misfit !== null) {
      throw new Refusal('conflict', `"${name}" no longer fits its connector. Edit the connection.`);
    }
    if (placement !== 'central') {
      throw new Refusal(
        'unreachable',
        `"${name}" has no runner attached, and never runs here instead. To run it here, make its placement central.`,
      );
    }
    return headOf(definition);
  }

  #storedNames(connection: ConnectionRow): string[] {
    return listSecrets(this.#parts.store, secretOwner(connection)).map(({ name }) => name);
  }

  async #readSecrets(connection: ConnectionRow, head: ManifestHead): Promise<Values['secrets']> {
    const stored = this.#storedNames(connection);
    const names = secretNames(head).filter((name) => stored.includes(name));
    const values = new Map<string, string>();
    if (names.length === 0) return values;
    const secrets = await this.#parts.vault.open();
    for (const name of names) {
      const value = secrets.get(secretOwner(connection), name);
      if (value === null) continue;
      // The manifest may have moved it, to a header for example, since it was entered.
      const fault = secretFault(head, name, value);
      if (fault) throw new Refusal('conflict', `The secret "${name}" ${fault}. Enter it again.`);
      values.set(name, value);
    }
    return values;
  }

  async #endpointOf(
    connection: ConnectionRow,
    head: ManifestHead,
    values: Values,
  ): Promise<Endpoint> {
    const { transport } = head;
    if (transport === 'stdio') {
      requireProgramsSecrets(head, values);
      return programEndpoint(head, values);
    }
    const address = { transport, url: connection.target, publicOnly: !!connection.publicOnly };
    const endpoint = remoteEndpoint(head, values, address);
    const usesOAuth = this.#storedNames(connection).some((name) => name.startsWith(OAUTH_PREFIX));
    if (!usesOAuth || values.secrets.has(BEARER)) return endpoint;
    return { ...endpoint, authProvider: await this.#oauth.providerFor(connection) };
  }
}

/**
 * A remote server says whether it needs a credential; a program cannot. It may do without some of
 * its variables, but not without all the secrets that are not optional, nor with a gap in its
 * arguments.
 */
function requireProgramsSecrets(head: ManifestHead, { secrets }: Values): void {
  const missing = declaredSecrets(head).filter((name) => !secrets.has(name));
  const needed = missing.filter((name) =>
    placesOf(head, name).some(
      ({ channel, optional }) => channel === 'arguments' || (secrets.size === 0 && !optional),
    ),
  );
  if (needed.length === 0) return;
  const message = `The program was not started: it has no value for ${quoted(needed)}. Enter the connection's credentials.`;
  throw new UpstreamFailure('unauthorized', message, { unsent: true });
}

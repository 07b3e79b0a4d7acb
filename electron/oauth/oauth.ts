import { asService } from '#electron/audit/record.ts';
import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { auditConnection } from '#electron/catalogue/connection-scope.ts';
import type { Parts } from '#electron/parts.ts';
import type { TokenSource } from '#electron/upstream/endpoint.ts';
import { UpstreamFailure } from '#electron/upstream/failure.ts';
import { Refusal } from '#shared/errors.ts';
import {
  markLapsed,
  readSignIn,
  renewSignIn,
  type SignIn,
  type SignInRow,
  signInRow,
  wantScope,
} from './rows.ts';
import { scopeNames } from './scopes.ts';

const MOST_WANTED_SCOPES = 100;
const EXPIRED = 'The sign-in has expired or was revoked. Sign in again.';

interface Held {
  row: SignInRow;
  signIn: SignIn;
}

function unauthorized(message: string, status?: number): UpstreamFailure {
  return new UpstreamFailure('unauthorized', message, { unsent: true, status });
}

/** Gives each request of a signed-in connection its token, and keeps that token fresh. */
export class OAuth {
  readonly #parts: Parts;
  /** By sign-in. A provider that sees a rotated refresh token twice revokes the whole grant. */
  readonly #refreshes = new Map<number, Promise<void>>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Supplies and refreshes the connection's token. Undefined until someone has signed in. */
  async providerFor(connection: ConnectionRow): Promise<TokenSource | undefined> {
    if (!signInRow(this.#parts.store, connection)) return undefined;
    await this.#parts.vault.open();
    return {
      token: () => this.#token(connection),
      onRefused: (refusal, token) =>
        refusal.status === 401
          ? this.#replace(connection, token)
          : this.#noteScope(connection, refusal),
    };
  }

  /** Waits for refreshes under way, whose rotated tokens would otherwise be lost. */
  async close(): Promise<void> {
    await Promise.allSettled(this.#refreshes.values());
  }

  /** Runs `use` with what is stored at that very moment, so that nothing acts on an old copy. */
  async #withHeld<Result>(
    connection: ConnectionRow,
    use: (held: Held) => Result | Promise<Result>,
  ): Promise<Result> {
    const secrets = await this.#parts.vault.open().catch((error: unknown) => {
      throw error instanceof Refusal ? unauthorized(error.message) : error;
    });
    const row = signInRow(this.#parts.store, connection);
    const signIn = readSignIn(secrets, connection);
    if (!row || signIn?.origin !== new URL(connection.target).origin) {
      throw unauthorized('This connection was signed out. Sign in again.');
    }
    if (row.lapsed) throw unauthorized(EXPIRED);
    return use({ row, signIn });
  }

  async #token(connection: ConnectionRow): Promise<string> {
    const { clock } = this.#parts;
    await this.#withHeld(connection, async (held) => {
      const { refresh, renewAt = Infinity, expiresAt = Infinity } = held.signIn.tokens;
      if (!refresh || clock() < renewAt) return;
      await this.#refresh(connection, held).catch((error: unknown) => {
        if (clock() >= expiresAt) throw error;
      });
    });
    return this.#withHeld(connection, ({ signIn }) => signIn.tokens.access);
  }

  #replace(connection: ConnectionRow, refused: string | undefined): Promise<boolean> {
    return this.#withHeld(connection, async (held) => {
      if (held.signIn.tokens.access === refused) await this.#refresh(connection, held);
      return true;
    });
  }

  #refresh(connection: ConnectionRow, held: Held): Promise<void> {
    const { version } = held.row;
    const refresh =
      this.#refreshes.get(version) ??
      this.#exchange(connection, held).finally(() => this.#refreshes.delete(version));
    this.#refreshes.set(version, refresh);
    return refresh;
  }

  async #exchange(connection: ConnectionRow, { row, signIn }: Held): Promise<void> {
    const { store, vault } = this.#parts;
    try {
      if (!signIn.tokens.refresh) throw unauthorized(EXPIRED);
      const { refreshTokens } = await import('./token-endpoint.ts');
      const tokens = await refreshTokens(this.#parts, connection, signIn, signIn.tokens.refresh);
      const secrets = await vault.open();
      // A sign-out or a new sign-in may have come in between.
      if (signInRow(store, connection)?.version !== row.version) return;
      renewSignIn(secrets, connection, { ...signIn, tokens });
    } catch (error) {
      if (error instanceof UpstreamFailure && error.kind === 'unauthorized') {
        this.#lapse(connection, row);
      }
      throw error;
    }
  }

  #lapse(connection: ConnectionRow, { version }: SignInRow): void {
    const { store } = this.#parts;
    const acting = asService(this.#parts);
    store.transaction(() => {
      if (markLapsed(store, version)) auditConnection(acting, 'oauth.lapse', connection);
    });
  }

  /** A wider scope takes a person's consent, so it is only noted for the next sign-in. */
  async #noteScope(connection: ConnectionRow, refusal: Response): Promise<boolean> {
    const { extractWWWAuthenticateParams } = await import('@modelcontextprotocol/client');
    const { error, scope } = extractWWWAuthenticateParams(refusal);
    if (error !== 'insufficient_scope') return false;
    const { store } = this.#parts;
    return this.#withHeld(connection, ({ row }) => {
      const given = scopeNames(row.scope);
      const isMissing = (name: string): boolean => !given.includes(name);
      if (!scopeNames(scope).some(isMissing)) return false;
      const wanted = scopeNames(scope, row.wantedScope).filter(isMissing);
      const text = wanted.slice(0, MOST_WANTED_SCOPES).join(' ');
      store.transaction(() => wantScope(store, row.version, text));
      const message =
        'The server needs more access than the sign-in allows. Sign in again to give it.';
      throw unauthorized(message, 403);
    });
  }
}

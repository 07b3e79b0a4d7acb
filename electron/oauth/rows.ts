import type {
  AuthorizationServerMetadata,
  OAuthClientInformationMixed,
} from '@modelcontextprotocol/client';
import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import type { Moment } from '#electron/dispatch/context.ts';
import { type Flag, flag, type Store } from '#electron/store/store.ts';
import { dropSecrets, type SecretOwner, type Secrets } from '#electron/vault/secrets.ts';

const SIGN_IN = 'oauth:sign-in';
const OWN_CLIENT = 'oauth:client';
const OF_SECRET = `JOIN secrets USING (version)
  WHERE connection_id = ? AND account_id IS NULL AND alias = ?`;

/** The authorization server of one MCP server, as it was discovered. */
export interface Authority {
  issuer: string;
  /** Absent where a server has only the default endpoints of MCP 2025-03-26. */
  metadata?: AuthorizationServerMetadata;
  resource?: string;
}

export interface Tokens {
  access: string;
  refresh?: string;
  /** Both absent where the provider did not say. */
  renewAt?: number;
  expiresAt?: number;
}

/** All that a refresh needs, sealed as one value, so that no later discovery can redirect it. */
export interface SignIn {
  /** The only origin that the access token is sent to. */
  origin: string;
  authority: Authority;
  client: OAuthClientInformationMixed;
  /** The scope that was asked for. The provider may have given less. */
  asked: string;
  tokens: Tokens;
}

export interface SignInRow {
  /** Names one sign-in, through all of its refreshes. */
  version: number;
  signedInAt: number;
  issuer: string;
  scope: string;
  wantedScope: string;
  lapsed: Flag;
}

export interface OwnClient {
  issuer: string;
  id: string;
  secret?: string;
}

function ownerOf({ id, credentialAlias }: ConnectionRow): SecretOwner {
  return { kind: 'connection', id, alias: credentialAlias };
}

function keyOf({ id, credentialAlias }: ConnectionRow): [string, string] {
  return [id, credentialAlias ?? ''];
}

export function signInRow(store: Store, connection: ConnectionRow): SignInRow | undefined {
  return store.get(
    `SELECT version, set_at AS signedInAt, issuer, scope, wanted_scope AS wantedScope, lapsed
     FROM oauth_sign_ins ${OF_SECRET}`,
    ...keyOf(connection),
  );
}

export function readSignIn(secrets: Secrets, connection: ConnectionRow): SignIn | null {
  return JSON.parse(secrets.get(ownerOf(connection), SIGN_IN) ?? 'null') as SignIn | null;
}

export function saveSignIn(
  moment: Moment,
  secrets: Secrets,
  connection: ConnectionRow,
  { signIn, scope }: { signIn: SignIn; scope: string },
): void {
  secrets.put(moment, ownerOf(connection), SIGN_IN, JSON.stringify(signIn));
  moment.store.run(
    'INSERT INTO oauth_sign_ins (version, issuer, scope) VALUES (last_insert_rowid(), ?, ?)',
    signIn.authority.issuer,
    scope,
  );
}

export function renewSignIn(secrets: Secrets, connection: ConnectionRow, signIn: SignIn): void {
  secrets.renew(ownerOf(connection), SIGN_IN, JSON.stringify(signIn));
}

/** Says whether that sign-in still existed, and had not lapsed before. */
export function markLapsed(store: Store, version: number): boolean {
  const sql = 'UPDATE oauth_sign_ins SET lapsed = 1 WHERE version = ? AND NOT lapsed';
  return store.run(sql, version) > 0;
}

export function wantScope(store: Store, version: number, scope: string): void {
  store.run('UPDATE oauth_sign_ins SET wanted_scope = ? WHERE version = ?', scope, version);
}

export function dropSignIn(store: Store, connection: ConnectionRow): boolean {
  return dropSecrets(store, ownerOf(connection), SIGN_IN) > 0;
}

export function ownClientRow(
  store: Store,
  connection: ConnectionRow,
): { id: string; issuer: string; hasSecret: Flag } | undefined {
  return store.get(
    `SELECT client_id AS id, issuer, has_secret AS hasSecret FROM oauth_clients ${OF_SECRET}`,
    ...keyOf(connection),
  );
}

export function readOwnClient(secrets: Secrets, connection: ConnectionRow): OwnClient | null {
  return JSON.parse(secrets.get(ownerOf(connection), OWN_CLIENT) ?? 'null') as OwnClient | null;
}

export function saveOwnClient(
  moment: Moment,
  secrets: Secrets,
  connection: ConnectionRow,
  client: OwnClient,
): void {
  secrets.put(moment, ownerOf(connection), OWN_CLIENT, JSON.stringify(client));
  moment.store.run(
    `INSERT INTO oauth_clients (version, issuer, client_id, has_secret)
     VALUES (last_insert_rowid(), ?, ?, ?)`,
    client.issuer,
    client.id,
    flag(Boolean(client.secret)),
  );
}

export function dropOwnClient(store: Store, connection: ConnectionRow): boolean {
  return dropSecrets(store, ownerOf(connection), OWN_CLIENT) > 0;
}

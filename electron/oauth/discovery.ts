import {
  checkResourceAllowed,
  discoverOAuthServerInfo,
  extractWWWAuthenticateParams,
  resourceUrlFromServerUrl,
} from '@modelcontextprotocol/client';
import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import type { HttpEndpoint } from '#electron/upstream/endpoint.ts';
import { UpstreamFailure } from '#electron/upstream/failure.ts';
import type { Upstream } from '#electron/upstream/upstream.ts';
import { Refusal } from '#shared/errors.ts';
import { isLoopback } from '#shared/loopback.ts';
import { Dialogue } from './dialogue.ts';
import type { Authority } from './rows.ts';

type Challenge = ReturnType<typeof extractWWWAuthenticateParams>;

export interface Discovery {
  authority: Authority;
  /** What the server asks for in its challenge or, failing that, says that it supports. */
  scope: string | undefined;
}

/** What the server answers to a client without a token. Some let it list tools all the same. */
async function challengeOf(upstream: Upstream, connection: ConnectionRow): Promise<Challenge> {
  let challenge: Challenge | undefined;
  const endpoint: HttpEndpoint = {
    transport: connection.transport === 'sse' ? 'sse' : 'streamable_http',
    url: connection.target,
    publicOnly: Boolean(connection.publicOnly),
    headers: {},
    secrets: [],
    authProvider: {
      token: () => Promise.resolve(undefined),
      onRefused(refusal): Promise<boolean> {
        challenge ??= extractWWWAuthenticateParams(refusal);
        return Promise.resolve(false);
      },
    },
  };
  await upstream.listTools(endpoint).catch((error: unknown) => {
    // A server that wants other headers first may still publish its metadata.
    const hasAnswered = error instanceof UpstreamFailure && error.status !== undefined;
    if (!challenge && !hasAnswered) throw error;
  });
  return challenge ?? {};
}

function requireSecure({ issuer, metadata }: Authority, connection: ConnectionRow): void {
  const { authorization_endpoint, token_endpoint, registration_endpoint } = metadata ?? {};
  for (const address of [issuer, authorization_endpoint, token_endpoint, registration_endpoint]) {
    if (address === undefined) continue;
    const url = URL.parse(address);
    const isLocal = url?.protocol === 'http:' && isLoopback(url);
    if (url?.protocol === 'https:' || (isLocal && !connection.publicOnly)) continue;
    throw new Refusal(
      'unreachable',
      'The server names a sign-in address that is not HTTPS, so it was not used. Tell whoever runs the server.',
    );
  }
}

/** Finds who issues tokens for a connection's server, and for which resource. */
export async function discover(upstream: Upstream, connection: ConnectionRow): Promise<Discovery> {
  const { resourceMetadataUrl, scope } = await challengeOf(upstream, connection);
  const dialogue = new Dialogue(upstream, connection);
  const options = { resourceMetadataUrl, fetchFn: dialogue.fetch };
  const found = await discoverOAuthServerInfo(connection.target, options).catch(
    (error: unknown) => {
      throw dialogue.explain(error, 'Finding the sign-in page', 'Tell whoever runs the server.');
    },
  );

  const { authorizationServerMetadata: metadata, resourceMetadata } = found;
  const resource = resourceMetadata?.resource;
  const requestedResource = resourceUrlFromServerUrl(connection.target);
  if (resource && !checkResourceAllowed({ requestedResource, configuredResource: resource })) {
    throw new Refusal(
      'unreachable',
      `The server asks for a token that is meant for ${dialogue.quote(resource)}, which is not its own address. If you trust that address, use it instead.`,
    );
  }
  const authority = {
    issuer: metadata?.issuer ?? found.authorizationServerUrl,
    metadata,
    resource,
  };
  requireSecure(authority, connection);
  return { authority, scope: scope ?? resourceMetadata?.scopes_supported?.join(' ') };
}

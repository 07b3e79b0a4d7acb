import { remoteEndpoint } from '#electron/connect/delivery.ts';
import type { TaskContext } from '#electron/dispatch/context.ts';
import { listAtAddress } from '#electron/upstream/detect.ts';
import { UpstreamFailure } from '#electron/upstream/failure.ts';
import type { Fetch } from '#electron/upstream/network.ts';
import type { Upstream } from '#electron/upstream/upstream.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import type { CredentialsWanted } from '#shared/contract/lanes.ts';
import { requireAllowedAddress } from './add-remote.ts';
import { readAddress } from './custom-address.ts';
import { requireMayAddServer } from './policy.ts';

const HINT_TIMEOUT_MS = 5000;
const METADATA_BYTES = 256 * 1024;

/** Whether the server's challenge, or a well-known document of its origin, points to OAuth. */
async function offersOAuth(fetch: Fetch, url: URL): Promise<boolean> {
  const signal = AbortSignal.timeout(HINT_TIMEOUT_MS);

  async function challenges(): Promise<boolean> {
    const response = await fetch(url, { signal });
    await response.body?.cancel();
    return /resource_metadata=/i.test(response.headers.get('www-authenticate') ?? '');
  }

  async function publishes(path: string): Promise<boolean> {
    const response = await fetch(`${url.origin}/.well-known/${path}`, { signal });
    const document = (await response.json()) as object;
    return 'authorization_servers' in document || 'authorization_endpoint' in document;
  }

  const signs = await Promise.allSettled([
    challenges(),
    publishes(`oauth-protected-resource${url.pathname}`),
    publishes('oauth-protected-resource'),
    publishes('oauth-authorization-server'),
  ]);
  return signs.some((sign) => sign.status === 'fulfilled' && sign.value);
}

function credentialsWanted(hasOAuth: boolean, wereSent: boolean): CredentialsWanted {
  const happened = wereSent
    ? 'The server refused these credentials.'
    : 'The server wants credentials.';
  const otherwise = wereSent
    ? 'Check them, and the header that it expects them in.'
    : 'Try a bearer token, or the header that its docs name.';
  return {
    outcome: 'unauthorized',
    suggested: hasOAuth ? 'oauth' : 'bearer',
    message: `${happened} ${hasOAuth ? 'It offers signing in with OAuth.' : otherwise}`,
  };
}

export async function findTools(
  upstream: Upstream,
  context: TaskContext,
  input: Parsed<'server.find'>,
): Promise<Output<'server.find'>> {
  requireMayAddServer(context, input);
  const { url, head, secrets } = readAddress(input.url, input.auth);
  await requireAllowedAddress(upstream, context, url);
  const publicOnly = !context.caller.account.isOwner;
  const address = { transport: 'streamable_http', url, publicOnly } as const;
  const endpoint = remoteEndpoint(head, { settings: {}, secrets }, address);
  try {
    const listing = await listAtAddress(upstream, endpoint);
    const { transport, tools, setAside } = listing;
    const querySecrets = Object.keys(head.query ?? {});
    return { outcome: 'listed', transport, tools, setAside, querySecrets };
  } catch (error) {
    if (!(error instanceof UpstreamFailure) || error.kind !== 'unauthorized') throw error;
    const fetch = upstream.fetcher({ publicOnly, maxBytes: METADATA_BYTES });
    const hasOAuth = await offersOAuth(fetch, new URL(url));
    return credentialsWanted(hasOAuth, secrets.size > 0);
  }
}

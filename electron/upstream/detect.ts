import type { HttpEndpoint } from './endpoint.ts';
import { UpstreamFailure } from './failure.ts';
import type { Listing, Patience } from './session.ts';
import type { Upstream } from './upstream.ts';

/** Lists the tools at an address whose transport is not known: Streamable HTTP, or else SSE. */
export async function listAtAddress(
  upstream: Upstream,
  address: Omit<HttpEndpoint, 'transport'>,
  patience?: Patience,
): Promise<Listing & Pick<HttpEndpoint, 'transport'>> {
  const over = async (transport: HttpEndpoint['transport']): ReturnType<typeof listAtAddress> => ({
    ...(await upstream.listTools({ ...address, transport }, patience)),
    transport,
  });
  try {
    return await over('streamable_http');
  } catch (first) {
    if (!(first instanceof UpstreamFailure) || first.fault !== 'not_mcp') throw first;
    return over('sse').catch((second: unknown) => {
      throw second instanceof UpstreamFailure && second.kind === 'unauthorized' ? second : first;
    });
  }
}

import { jsonBytes } from '#electron/manifests/json.ts';
import { LIMITS } from '#shared/limits.ts';
import { timedOut, tooLarge, UpstreamFailure } from './failure.ts';
import type { Requests } from './requests.ts';

/** Enough for the longest list that can be approved, at one tool a page. */
const MOST_PAGES = LIMITS.toolsPerManifest;
const MOST_LISTED = 10 * LIMITS.toolsPerManifest;

/** Every page of a server's tools, as it sent them. */
export async function readAllPages(
  requests: Requests,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<unknown[]> {
  const deadline = performance.now() + timeoutMs;
  const listed: unknown[] = [];
  let cursor: unknown;
  let bytes = 0;

  for (let page = 0; page < MOST_PAGES; page++) {
    const options = { signal, timeoutMs: Math.max(1, deadline - performance.now()) };
    const { tools, nextCursor } = await requests
      .send('tools/list', { cursor }, options)
      .catch((failure: UpstreamFailure) => {
        throw failure.fault === 'timeout' ? timedOut(timeoutMs) : failure;
      });
    if (!Array.isArray(tools)) {
      const message = 'The server’s answer holds no list of tools. Check that it is an MCP server.';
      throw new UpstreamFailure('not_mcp', message);
    }
    if (listed.length + tools.length > MOST_LISTED) throw endless(`${MOST_LISTED} tools`);
    listed.push(...(tools as unknown[]));
    bytes += jsonBytes(tools);
    if (bytes > LIMITS.mcpMessageBytes) throw tooLarge();
    if (nextCursor == null || nextCursor === '') return listed;
    cursor = nextCursor;
  }
  throw endless(`${MOST_PAGES} pages`);
}

function endless(limit: string): UpstreamFailure {
  const message = `The server’s list of tools goes on past the limit of ${limit}. Set it to offer fewer.`;
  return new UpstreamFailure('too_large', message);
}

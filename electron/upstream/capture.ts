import { resolve } from 'node:path';
import { validateManifest } from '#electron/manifests/inspect.ts';
import { largerThan } from '#electron/manifests/problems.ts';
import type { Capture } from '#shared/contract/definitions.ts';
import type { Parsed } from '#shared/contract/index.ts';
import { LIMITS } from '#shared/limits.ts';
import type { Manifest, Tool } from '#shared/manifest.ts';
import { listAtAddress } from './detect.ts';
import type { Listing } from './session.ts';
import type { Upstream } from './upstream.ts';

const NO_ROOM = `With this tool, the manifest ${largerThan(LIMITS.manifestBytes)}.`;

/** Writes a manifest from a live server. What a manifest may not hold is refused before it runs. */
export async function captureManifest(
  upstream: Upstream,
  { key, name = key, source }: Parsed<'manifest.capture'>,
): Promise<Capture> {
  if ('url' in source) {
    const { url } = source;
    const { manifest } = validateManifest({ key, name, transport: 'streamable_http', url });
    const address = { url, headers: {}, publicOnly: false, secrets: [] };
    const listing = await listAtAddress(upstream, address);
    return withTools({ ...manifest, transport: listing.transport }, listing);
  }

  const draft = { key, name, ...source, transport: 'stdio' as const };
  // Checked before the look-up, whose refusal names the command.
  const { manifest } = validateManifest({ ...draft, command: resolve('/', source.command) });
  const command = await upstream.resolveCommand(source.command, source.cwd);
  const listing = await upstream.listTools({ ...draft, command, environment: {}, secrets: [] });
  return withTools({ ...manifest, command }, listing);
}

function withTools(head: Manifest, listing: Listing): Capture {
  const setAside = [...listing.setAside];
  const tools: Tool[] = [];
  let room = LIMITS.manifestBytes - printedBytes(head);
  for (const tool of listing.tools) {
    const bytes = printedBytes({ tools: [tool] });
    if (bytes > room) {
      setAside.push({ name: tool.name, reason: NO_ROOM });
    } else {
      tools.push(tool);
      room -= bytes;
    }
  }
  return { ...validateManifest({ ...head, tools }), setAside };
}

/** A captured manifest is saved with indentation, and has to import in that form. */
function printedBytes(value: object): number {
  return Buffer.byteLength(JSON.stringify(value, null, 2));
}

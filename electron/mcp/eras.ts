// 2025 clients shake hands once. From 2026 on, each request stands alone and names its version.
import { isObject } from '#electron/manifests/json.ts';
import type { RpcError } from '#shared/contract/calls.ts';
import type { JsonObject, Tool } from '#shared/manifest.ts';
import manifest from '../../package.json' with { type: 'json' };
import { type Message, RPC, versionOf } from './wire.ts';

const MODERN_VERSIONS = ['2026-07-28'];
/** The newest first. */
const LEGACY_VERSIONS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'];

const serverInfo = { name: 'brain-catalogue', title: 'Brain Catalogue', version: manifest.version };
const capabilities = { tools: { listChanged: true } };
/** A list depends on the device, and on rights that can change at any moment. */
const UNCACHED = { ttlMs: 0, cacheScope: 'private' };

export function versionError(request: Message): RpcError | undefined {
  const requested = versionOf(request);
  if (requested === undefined || MODERN_VERSIONS.includes(requested as string)) return undefined;
  return {
    code: RPC.unsupportedVersion,
    message: 'Unsupported protocol version.',
    data: { supported: MODERN_VERSIONS, requested },
  };
}

/** The result of `initialize` or `server/discover`. */
export function greeting({ method, params }: Message, instructions: string | undefined): string {
  if (method === 'initialize') {
    const asked = LEGACY_VERSIONS.find((known) => known === params?.protocolVersion);
    const protocolVersion = asked ?? LEGACY_VERSIONS[0];
    return JSON.stringify({ protocolVersion, capabilities, serverInfo, instructions });
  }
  return JSON.stringify({
    supportedVersions: MODERN_VERSIONS,
    capabilities,
    instructions,
    ...UNCACHED,
    _meta: { 'io.modelcontextprotocol/serverInfo': serverInfo },
  });
}

/** A 2025 client rejects a whole list for one output schema that does not describe an object. */
export function listFor(request: Message, list: string): string {
  if (versionOf(request) !== undefined) {
    return `${JSON.stringify(UNCACHED).slice(0, -1)},${list.slice(1)}`;
  }
  if (!/"outputSchema":(?!\{"type":"object")/.test(list)) return list;
  const { tools } = JSON.parse(list) as { tools: Tool[] };
  for (const tool of tools) if (tool.outputSchema?.type !== 'object') delete tool.outputSchema;
  return JSON.stringify({ tools });
}

/** It rejects structured content that is no object too, so that travels as `{result}`. */
export function resultFor(request: Message, result: string): string {
  if (versionOf(request) !== undefined || !/"structuredContent":[^{]/.test(result)) return result;
  const { structuredContent, ...rest } = JSON.parse(result) as JsonObject;
  if (structuredContent === undefined || isObject(structuredContent)) return result;
  return JSON.stringify({ ...rest, structuredContent: { result: structuredContent } });
}

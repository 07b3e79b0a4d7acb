// What the service and the bridge both know of MCP. The bridge loads it, so it stays light.
import type { RpcError } from '#shared/contract/calls.ts';
import { LIMITS } from '#shared/limits.ts';

export const MCP_PATH = '/mcp';

/** Turns an HTTP connection into a stream of MCP messages, one a line, as on stdio. */
export const UPGRADE = 'braincat-mcp';

/**
 * Names the state of a session's list, in the upgrade's headers and in each notice of a change.
 * The bridge hands it to a restarted service, which can then tell whether the host missed one.
 */
export const LIST_STAMP = 'braincat-list';

/** Why a session has no tools for now, percent-encoded, in the upgrade's headers. */
export const NOTICE_HEADER = 'braincat-notice';

export const RPC = {
  parseError: -32700,
  invalidRequest: -32600,
  methodNotFound: -32601,
  invalidParams: -32602,
  internalError: -32603,
  headerMismatch: -32020,
  unsupportedVersion: -32022,
} as const;

export const NOT_JSON: RpcError = { code: RPC.parseError, message: 'The message is not JSON.' };

export const TOO_LARGE: RpcError = {
  code: RPC.invalidRequest,
  message: `An MCP message may be at most ${LIMITS.mcpMessageBytes / 2 ** 20} MiB.`,
};

export type Id = string | number;

/** The members of a message that decide its way. */
export interface Message {
  id?: Id;
  method?: string;
  params?: Record<string, unknown> & { _meta?: Record<string, unknown> };
}

const MODERN_VERSION_KEY = 'io.modelcontextprotocol/protocolVersion';

/** From 2026 on, each request names its version. */
export function versionOf({ params }: Message): unknown {
  return params?._meta?.[MODERN_VERSION_KEY];
}

export function isId(id: unknown): id is Id {
  return typeof id === 'string' || typeof id === 'number';
}

/** The parser's own message quotes the text, so a failure is only `undefined`. */
export function parseMessage(text: string): Message | undefined {
  try {
    return (JSON.parse(text) as Message | null) ?? {};
  } catch {
    return undefined;
  }
}

/** Answers begin so, with their id next, and the bridge reads no further. */
export const ANSWER_START = '{"jsonrpc":"2.0","id":';

/** `result` is the JSON text of an object. */
export function resultText(request: Message, result: string): string {
  const start = `${ANSWER_START}${JSON.stringify(request.id)},"result":`;
  if (versionOf(request) === undefined) return `${start}${result}}`;
  return `${start}{"resultType":"complete"${result === '{}' ? '' : ','}${result.slice(1)}}`;
}

export function errorText(id: Id | null, error: RpcError): string {
  return `${ANSWER_START}${JSON.stringify(id)},"error":${JSON.stringify(error)}}`;
}

export function notificationText(name: string, params: object): string {
  return JSON.stringify({ jsonrpc: '2.0', method: `notifications/${name}`, params });
}

/** A failure as a tool's result, since a host shows its model those and not protocol errors. */
export function toolError(text: string): string {
  return JSON.stringify({ content: [{ type: 'text', text }], isError: true });
}

import type { RpcError } from '#shared/contract/calls.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';

export type Fault =
  | 'not_started'
  | 'exited'
  | 'no_connection'
  | 'certificate'
  | 'private_address'
  | 'redirected'
  | 'not_mcp'
  | 'unauthorized'
  | 'server_error'
  | 'too_large'
  | 'timeout'
  | 'cancelled'
  | 'closed';

interface Particulars {
  status?: number;
  rpcError?: RpcError;
  unsent?: boolean;
  pause?: string;
}

/** Whatever goes wrong with a server. Its message holds no secret. */
export class UpstreamFailure extends Refusal {
  readonly kind: 'unreachable' | 'unauthorized';
  readonly fault: Fault;
  /** The HTTP status that the server answered with. */
  readonly status?: number;
  /** The server's own answer, when that was a JSON-RPC error. */
  readonly rpcError?: RpcError;
  /** True only when it is certain that the request was not acted on. */
  readonly unsent: boolean;
  /** How long a server that keeps failing is left alone, in words that anyone may be told. */
  readonly pause?: string;

  constructor(
    fault: Fault,
    message: string,
    { status, rpcError, unsent, pause }: Particulars = {},
  ) {
    // Never `unauthenticated`: that code is about the caller's own sign-in.
    super('unreachable', message);
    this.kind = fault === 'unauthorized' ? 'unauthorized' : 'unreachable';
    this.fault = fault;
    this.status = status;
    this.rpcError = rpcError;
    this.unsent = unsent ?? false;
    this.pause = pause;
  }
}

export function timedOut(ms: number): UpstreamFailure {
  const message = `The server timed out: no answer in ${ms / 1000} s. Check that it is a working MCP server.`;
  return new UpstreamFailure('timeout', message);
}

export function tooLarge(bytes: number = LIMITS.mcpMessageBytes): UpstreamFailure {
  const message = `The server sent more than the limit of ${bytes / 2 ** 20} MiB at once. Ask it for less.`;
  return new UpstreamFailure('too_large', message);
}

export function cancelled(unsent = false): UpstreamFailure {
  return new UpstreamFailure('cancelled', 'The request was cancelled.', { unsent });
}

export function closed(unsent = false): UpstreamFailure {
  const message = `The connection to the server was closed.${unsent ? ' Try again.' : ''}`;
  return new UpstreamFailure('closed', message, { unsent });
}

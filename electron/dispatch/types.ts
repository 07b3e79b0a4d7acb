import type { Progress } from '#shared/contract/calls.ts';

/** What an adapter knows of a request's sender. The service decides who that is. */
export type Credentials =
  /** A session's token. */
  (
    | { via: 'window' | 'browser'; token: string | null }
    /** A device's token or the operator's, who may name the account to act `as`. */
    | { via: 'socket'; token: string | null; as?: string }
    /** A device's token, at the public address. The operator's counts for nothing there. */
    | { via: 'remote'; token: string | null }
  ) & {
    /** The network that a request to the public address came from. */
    sender?: string;
  };

export interface Reply {
  status: number;
  /** JSON text. */
  body: string;
  /** A session's token for the adapter to keep, or null to forget the one that it has. */
  session?: string | null;
}

/** What an adapter that stays in touch with the sender offers a task. */
export interface Channel {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** The identity of one host's MCP connection, for what is approved once a session. */
  session?: object;
}

/** The one way into the service. It never rejects. */
export type Dispatch = (
  credentials: Credentials,
  method: string,
  input: unknown,
  channel?: Channel,
) => Promise<Reply>;

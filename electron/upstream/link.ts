import type { Transport } from '@modelcontextprotocol/client';
import type { UpstreamFailure } from './failure.ts';

/** The way to one server. It outlasts a failed handshake, so that a program is started once. */
export interface Link {
  /** A fresh transport for each attempt at a handshake. */
  transport(): Transport;
  /** Says why, when the link breaks by itself. */
  readonly broken: Promise<UpstreamFailure>;
  readonly pid?: number;
  stderr(): string;
  /** Adds what the link knows to a failure of the handshake. */
  elaborate(failure: UpstreamFailure): UpstreamFailure;
  close(): Promise<void>;
}

import type { ManifestDiff, Problem } from './manifest.ts';

export const HTTP_STATUS = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  stale: 409,
  capacity: 409,
  too_large: 413,
  locked: 423,
  throttled: 429,
  internal: 500,
  unreachable: 502,
} as const;

export type ErrorCode = keyof typeof HTTP_STATUS;

export interface ErrorDetails {
  /** Every fault in the input, by JSON path. */
  problems?: Problem[];
  /** How a manifest differs from the approved one under its key. */
  diff?: ManifestDiff;
  /** The revision to send with an explicit update. */
  revision?: number;
  /** What stands in the way, or what a confirmation would affect. */
  names?: string[];
}

export interface ErrorBody {
  error: { code: ErrorCode; message: string } & ErrorDetails;
}

/** The one shape of an expected failure. Its message is for a person, and names the remedy. */
export class Refusal extends Error {
  readonly code: ErrorCode;
  readonly details: ErrorDetails;

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(message);
    this.name = 'Refusal';
    this.code = code;
    this.details = details;
  }

  toBody(): ErrorBody {
    return { error: { code: this.code, message: this.message, ...this.details } };
  }
}

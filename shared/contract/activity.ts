/**
 * What the gate made of a call.
 * - `allowed`: it needed no approval
 * - `approved`: a person approved it
 * - `denied`: a person denied it, or nobody answered
 * - `refused`: a rule stopped it
 */
export const DECISIONS = ['allowed', 'approved', 'denied', 'refused'] as const;
export type Decision = (typeof DECISIONS)[number];

/**
 * What came of a call.
 * - `error`: the server answered with an error
 * - `failed`: the server could not be reached, and did not get the call
 * - `unknown`: it may have been acted on, but no answer came
 * - `not_sent`: it was denied or refused
 */
export const OUTCOMES = ['ok', 'error', 'failed', 'unknown', 'cancelled', 'not_sent'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface ActivitySettings {
  idleMinutes: number;
  retentionDays: number;
  /** Beyond this many, the oldest entries go early. */
  retentionEntries: number;
}

export const activityMethods = {};

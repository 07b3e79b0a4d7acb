import type { z } from 'zod';

/**
 * - `visitor`: a window or browser that is signed out, or the CLI before the first run
 * - `person`: a signed-in account, in the window or a browser
 * - `operator`: the CLI, acting as an account
 * - `unpaired`: a program on the socket, or at the public address, that has no token yet
 * - `device`: a paired program
 */
export type CallerKind = 'visitor' | 'person' | 'operator' | 'unpaired' | 'device';

/**
 * A `write` runs in one transaction with its audit entry. A `task` waits for something, such as a
 * password hash or a server, and commits what it changes afterwards.
 */
export type Effect = 'read' | 'write' | 'task';

export interface Method<
  Schema extends z.ZodType = z.ZodType,
  Reply = unknown,
  Kind extends CallerKind = CallerKind,
  E extends Effect = Effect,
> {
  effect: E;
  callers: readonly Kind[];
  input: Schema;
  /** Never set: it only carries the reply's type. */
  reply?: Reply;
}

interface Declaration<Schema extends z.ZodType, Kind extends CallerKind, E extends Effect> {
  returns<Reply extends object>(): Method<Schema, Reply, Kind, E>;
}

function declarer<E extends Effect>(effect: E) {
  return <Kind extends CallerKind, Schema extends z.ZodType>(
    callers: readonly Kind[],
    input: Schema,
  ): Declaration<Schema, Kind, E> => ({ returns: () => ({ effect, callers, input }) });
}

export const read = declarer('read');
export const write = declarer('write');
export const task = declarer('task');

export const PEOPLE = ['person', 'operator'] as const;
export const PEOPLE_AND_VISITORS = ['visitor', 'person', 'operator'] as const;

/** The reply of a method that has nothing to report. */
export type Done = Record<string, never>;

import type { Store } from '#electron/store/store.ts';
import type { Contract, MethodName, Output, Parsed } from '#shared/contract/index.ts';
import type { Caller, PersonCaller } from './caller.ts';
import type { Serialised } from './reply.ts';
import type { Channel } from './types.ts';

/** The catalogue at one instant. */
export interface Moment {
  store: Store;
  now: number;
}

export interface Context<Who extends Caller = PersonCaller> extends Moment {
  caller: Who;
  /** The caller's network, if they came by the public address. */
  sender?: string;
  /** Hands the adapter a session's token to keep, or null to forget the one that it has. */
  setSession: (token: string | null) => void;
}

export interface TaskContext<Who extends Caller = PersonCaller> extends Context<Who> {
  channel: Channel;
  /** Authenticates the caller again, since time has passed. */
  afresh: () => Context<Who>;
  /** Runs `work` in a transaction, with the caller authenticated afresh. */
  commit: <Result>(work: (context: Context<Who>) => Result) => Result;
}

type CallerOf<M extends MethodName> = Extract<Caller, { kind: Contract[M]['callers'][number] }>;
type Answer<M extends MethodName> = Output<M> | Serialised<Output<M>>;

export type Handler<M extends MethodName> = Contract[M]['effect'] extends 'task'
  ? (context: TaskContext<CallerOf<M>>, input: Parsed<M>) => Promise<Answer<M>>
  : (context: Context<CallerOf<M>>, input: Parsed<M>) => Answer<M>;

/** A handler for each of the named methods, or for all of them. */
export type Handlers<Names extends MethodName = MethodName> = { [M in Names]: Handler<M> };

import { randomUUID } from 'node:crypto';
import { findMembership, isAdmin } from '#electron/access/membership.ts';
import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { auditConnection } from '#electron/catalogue/connection-scope.ts';
import { versionById } from '#electron/catalogue/workflow-rows.ts';
import type { Context, TaskContext } from '#electron/dispatch/context.ts';
import type { Channel } from '#electron/dispatch/types.ts';
import type { Parts } from '#electron/parts.ts';
import { instant, named } from '#electron/store/values.ts';
import type { Approval } from '#shared/contract/calls.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';

const PATIENCE_MS = 5 * 60_000;
const HEARTBEAT_MS = 5000;
/** Progress must grow, so that of waiting stays below any step that the server may report. */
const HEARTBEAT_STEP = 2 ** -20;

export interface Question {
  shown: Omit<Approval, 'id' | 'workflowId' | 'connection' | 'askedAt' | 'expiresAt'>;
  connection: ConnectionRow;
  /** Who is calling. An account decides for itself, and the Brain's admins for a Workflow version. */
  accountId: string;
  channel: Channel;
  /** Runs when the catalogue changes. It throws if the call can no longer go ahead. */
  recheck: () => void;
  /** What one answer settles for the whole of the channel's session. */
  topic: string;
}

export type Verdict = 'allowed' | 'denied' | 'expired' | 'cancelled';

interface Waiting extends Question {
  id: string;
  askedAt: number;
  workflowId: string | null;
  settle: (verdict: Verdict) => void;
}

function describe({ id, shown, connection, askedAt, workflowId }: Waiting): Approval {
  const times = { askedAt: instant(askedAt), expiresAt: instant(askedAt + PATIENCE_MS) };
  const origin = workflowId ? { workflowId, isWorkflow: true as const } : { workflowId };
  return { id, ...shown, ...origin, connection: named(connection), ...times };
}

/** The calls that wait for a person. They are held in memory, and end with the service. */
export class Approvals {
  readonly #parts: Parts;
  readonly #waiting = new Map<string, Waiting>();
  readonly #allowedInSession = new WeakMap<object, Set<string>>();
  #isClosed = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  isAllowedInSession({ session }: Channel, topic: string): boolean {
    return !!session && !!this.#allowedInSession.get(session)?.has(topic);
  }

  ask(question: Question): Promise<Verdict> {
    const { store, changes, clock } = this.#parts;
    const { signal } = question.channel;
    if (signal?.aborted || this.#isClosed) return Promise.resolve('cancelled');
    this.#requireRoom(question.accountId);

    return new Promise((resolve, reject) => {
      const id = randomUUID();
      const end = (): void => {
        clearInterval(heartbeat);
        unsubscribe();
        signal?.removeEventListener('abort', cancel);
        this.#waiting.delete(id);
        changes.touch('approvals');
      };
      const settle = (verdict: Verdict): void => {
        end();
        resolve(verdict);
      };
      const cancel = (): void => settle('cancelled');
      const workflowId = versionById(store, question.accountId)?.workflowId ?? null;
      const waiting = { ...question, id, workflowId, askedAt: clock(), settle };
      let beats = 0;
      const heartbeat = setInterval(() => this.#beat(waiting, ++beats), HEARTBEAT_MS);
      const unsubscribe = changes.subscribe((kind) => {
        try {
          if (kind === 'catalogue') question.recheck();
        } catch (error) {
          end();
          reject(error as Error);
        }
      });
      signal?.addEventListener('abort', cancel);
      this.#waiting.set(id, waiting);
      this.#beat(waiting, beats);
      changes.touch('approvals');
    });
  }

  list({ caller }: Context): Approval[] {
    return this.#waitingFor(caller.account.id).map(describe);
  }

  decide({ caller, commit }: TaskContext, id: string, allow: boolean): void {
    const waiting = this.#waitingFor(caller.account.id).find((call) => call.id === id);
    if (!waiting) {
      throw new Refusal(
        'not_found',
        'No such call waits for this account. It may have been decided, cancelled or timed out.',
      );
    }
    const { tool, device, covers } = waiting.shown;
    const action = allow ? 'approval.allow' : 'approval.deny';
    const detail = { tool, device: device?.name, covers };
    commit((context) => auditConnection(context, action, waiting.connection, detail));
    waiting.settle(allow ? 'allowed' : 'denied');
    if (allow && covers === 'session') this.#allowInSession(waiting);
  }

  close(): void {
    this.#isClosed = true;
    for (const { settle } of this.#waiting.values()) settle('cancelled');
  }

  /** The calls that wait on the same question are answered with it. */
  #allowInSession({ channel: { session }, topic }: Waiting): void {
    if (!session) return;
    const topics = this.#allowedInSession.get(session) ?? new Set();
    this.#allowedInSession.set(session, topics.add(topic));
    for (const other of this.#waiting.values()) {
      const isSame = other.channel.session === session && other.topic === topic;
      if (isSame && other.shown.covers === 'session') other.settle('allowed');
    }
  }

  #beat(waiting: Waiting, beats: number): void {
    if (this.#expire(waiting)) return;
    const message = `Waiting for ${waiting.shown.actor} to approve this call in Brain Catalogue.`;
    waiting.channel.onProgress?.({ progress: beats * HEARTBEAT_STEP, message });
  }

  /** Goes by the clock, since timers stand still while a laptop sleeps. */
  #expire({ askedAt, settle }: Waiting): boolean {
    const isOver = this.#parts.clock() >= askedAt + PATIENCE_MS;
    if (isOver) settle('expired');
    return isOver;
  }

  #waitingFor(accountId: string): Waiting[] {
    return [...this.#waiting.values()].filter(
      (waiting) => this.#mayDecide(accountId, waiting) && !this.#expire(waiting),
    );
  }

  #mayDecide(accountId: string, waiting: Waiting): boolean {
    if (!waiting.workflowId) return waiting.accountId === accountId;
    const member = findMembership(this.#parts.store, accountId, waiting.shown.brain.id);
    return !!member && isAdmin(member);
  }

  #requireRoom(accountId: string): void {
    const most = LIMITS.pendingApprovalsPerAccount;
    const own = this.#waitingFor(accountId).filter(({ workflowId }) => !workflowId);
    if (own.length < most) return;
    throw new Refusal(
      'capacity',
      `${most} calls already wait for this account's approval, which is the limit. Decide those first.`,
    );
  }
}

import type { Parts } from '#electron/parts.ts';
import type { CallLog } from '#electron/runtime/call-log.ts';
import type { CallRecord } from '#electron/runtime/log-writes.ts';
import type { OwnCalls } from '#electron/runtime/own-calls.ts';
import type { Runtime } from '#electron/runtime/runtime.ts';
import { UpstreamFailure } from '#electron/upstream/failure.ts';
import type { Outcome } from '#shared/contract/activity.ts';
import type { CallAnswer } from '#shared/contract/calls.ts';
import { Refusal } from '#shared/errors.ts';
import type { Approvals } from './approvals.ts';
import { failureText, mayBePersonal } from './discretion.ts';
import { type Call, Passage, type PassageParts } from './passage.ts';
import { Signatures } from './signatures.ts';

const IN_DOUBT =
  'The server may have acted on this call, so it was not repeated. Check that first.';

interface Ending {
  outcome: Outcome;
  code: string | null;
  result?: unknown;
}

const CUT_OFF: Ending = { outcome: 'unknown', code: 'closed' };

function endingOf({ decision, isSent }: Passage, error: unknown, isStopping: boolean): Ending {
  if (error instanceof UpstreamFailure) {
    const { fault: code, rpcError } = error;
    if (code === 'cancelled')
      return isSent && isStopping ? CUT_OFF : { outcome: 'cancelled', code };
    if (isSent && rpcError) return { outcome: 'error', code, result: rpcError };
    return { outcome: isSent ? 'unknown' : 'failed', code };
  }
  const code = error instanceof Refusal ? error.code : 'internal';
  if (isSent) return { outcome: 'unknown', code };
  return { outcome: decision === 'refused' || decision === 'denied' ? 'not_sent' : 'failed', code };
}

/** The one way to a server's tools. Whatever comes of a call is logged. */
export class Gate {
  readonly #parts: PassageParts;
  readonly #callLog: CallLog;
  readonly #ownCalls: OwnCalls;
  readonly #clock: () => number;
  #isStopping = false;

  constructor({ store, clock }: Parts, runtime: Runtime, approvals: Approvals) {
    const { supervisor, callLog, ownCalls } = runtime;
    this.#parts = { store, supervisor, approvals, signatures: new Signatures(store) };
    this.#callLog = callLog;
    this.#ownCalls = ownCalls;
    this.#clock = clock;
  }

  call(call: Call): Promise<CallAnswer> {
    if (call.device) return this.#pass(call);
    const { principal, name, brainId, channel } = call;
    const own = { accountId: principal.id, name, brainId };
    return this.#ownCalls.follow(own, channel.signal, (signal) =>
      this.#pass({ ...call, channel: { ...channel, signal } }),
    );
  }

  /** From now on it is the service that hangs up on calls, and not their callers. */
  windDown(): void {
    this.#isStopping = true;
  }

  async #pass(call: Call): Promise<CallAnswer> {
    const passage = new Passage(this.#parts, call);
    const at = this.#clock();
    const entry = (ending: Ending): CallRecord => this.#entryOf(at, call, passage, ending);
    let withdraw: (() => void) | undefined;
    const hold = (): void => {
      withdraw ??= this.#callLog.hold(() => ({ ...entry(CUT_OFF), arguments: undefined }));
    };
    const record = (ending: Ending): void => {
      withdraw?.();
      this.#callLog.record(entry(ending));
    };
    try {
      const result = await passage.run(hold);
      record({ outcome: result.isError === true ? 'error' : 'ok', code: null, result });
      return { result };
    } catch (error) {
      record(endingOf(passage, error, this.#isStopping));
      const { isSent, route } = passage;
      if (!route || !(error instanceof UpstreamFailure)) throw error;
      if (isSent && error.rpcError) return { rpcError: error.rpcError };
      const text = failureText(this.#parts.store, call, route.outlet.connection, error);
      if (isSent) throw new Refusal(error.code, `${IN_DOUBT} ${text}`);
      throw new UpstreamFailure(error.fault, text, { status: error.status, unsent: true });
    }
  }

  #entryOf(
    at: number,
    call: Call,
    passage: Passage,
    { outcome, code, result }: Ending,
  ): CallRecord {
    const connection = passage.route?.outlet.connection;
    const keepsPayloads = !!connection?.logPayloads;
    const brainId = passage.brainId ?? call.brainId();
    return {
      at,
      brainId,
      accountId: call.principal.id,
      actor: call.principal.name,
      device: call.device?.name ?? null,
      connectionId: connection?.id ?? null,
      connection: connection?.name ?? null,
      personal: connection
        ? !!connection.personal
        : mayBePersonal(this.#parts.store, call, brainId),
      tool: passage.route?.tool.name ?? call.name,
      decision: passage.decision,
      outcome,
      code,
      durationMs: performance.now() - passage.startedAt,
      arguments: keepsPayloads ? call.arguments : undefined,
      result: keepsPayloads ? result : undefined,
    };
  }
}

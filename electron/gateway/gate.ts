import type { Parts } from '#electron/parts.ts';
import type { CallLog } from '#electron/runtime/call-log.ts';
import type { Runtime } from '#electron/runtime/runtime.ts';
import { UpstreamFailure } from '#electron/upstream/failure.ts';
import type { Outcome } from '#shared/contract/activity.ts';
import type { CallAnswer } from '#shared/contract/calls.ts';
import { Refusal } from '#shared/errors.ts';
import type { Approvals } from './approvals.ts';
import { type Call, Passage, type PassageParts } from './passage.ts';
import { Signatures } from './signatures.ts';

const IN_DOUBT =
  'The server may have acted on this call, so it was not repeated. Check that first.';

interface Ending {
  outcome: Outcome;
  code: string | null;
  result?: unknown;
}

function endingOf({ decision, isSent }: Passage, error: unknown): Ending {
  if (error instanceof UpstreamFailure) {
    const { fault: code, rpcError } = error;
    if (code === 'cancelled') return { outcome: 'cancelled', code };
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
  readonly #clock: () => number;

  constructor({ store, clock }: Parts, { supervisor, callLog }: Runtime, approvals: Approvals) {
    this.#parts = { store, supervisor, approvals, signatures: new Signatures(store) };
    this.#callLog = callLog;
    this.#clock = clock;
  }

  async call(call: Call): Promise<CallAnswer> {
    const passage = new Passage(this.#parts, call);
    const at = this.#clock();
    try {
      const result = await passage.run();
      const outcome = result.isError === true ? 'error' : 'ok';
      this.#record(at, call, passage, { outcome, code: null, result });
      return { result };
    } catch (error) {
      const ending = endingOf(passage, error);
      this.#record(at, call, passage, ending);
      if (!passage.isSent || !(error instanceof UpstreamFailure)) throw error;
      if (error.rpcError) return { rpcError: error.rpcError };
      throw new Refusal(error.code, `${IN_DOUBT} ${error.message}`);
    }
  }

  #record(at: number, call: Call, passage: Passage, { outcome, code, result }: Ending): void {
    const connection = passage.route?.outlet.connection;
    const keepsPayloads = !!connection?.logPayloads;
    this.#callLog.record({
      at,
      brainId: passage.brainId ?? call.brainId(),
      accountId: call.principal.id,
      actor: call.principal.name,
      device: call.device?.name ?? null,
      connectionId: connection?.id ?? null,
      connection: connection?.name ?? null,
      personal: !!connection?.personal,
      tool: passage.route?.tool.name ?? call.name,
      decision: passage.decision,
      outcome,
      code,
      durationMs: performance.now() - passage.startedAt,
      arguments: keepsPayloads ? call.arguments : undefined,
      result: keepsPayloads ? result : undefined,
    });
  }
}

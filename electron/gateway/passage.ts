import type { Channel } from '#electron/dispatch/types.ts';
import type { Parts } from '#electron/parts.ts';
import type { Lease, Principal } from '#electron/runtime/server.ts';
import type { Supervisor } from '#electron/runtime/supervisor.ts';
import { cancelled, UpstreamFailure } from '#electron/upstream/failure.ts';
import type { Decision } from '#shared/contract/activity.ts';
import type { Named } from '#shared/contract/fields.ts';
import { Refusal } from '#shared/errors.ts';
import type { JsonObject } from '#shared/manifest.ts';
import type { Approvals } from './approvals.ts';
import { requireUnpaused } from './pause.ts';
import { type Reach, requireRoute, type Route } from './reach.ts';
import {
  requireExact,
  requireFit,
  requireShallow,
  type Signature,
  type Signatures,
} from './signatures.ts';

export interface Call {
  principal: Principal;
  device: Named | null;
  /** Checks the caller and its grounds of Use afresh, each time. */
  reach: () => Reach;
  /** Whose log a call belongs in when it has no reach. */
  brainId: () => string | null;
  /** The exposed name. */
  name: string;
  arguments: JsonObject;
  channel: Channel;
}

export interface PassageParts extends Pick<Parts, 'store'> {
  supervisor: Supervisor;
  approvals: Approvals;
  signatures: Signatures;
}

interface Admission extends Route {
  reach: Reach;
}

const NOT_APPROVED = {
  denied: 'A person denied this call. Ask them before trying it again.',
  expired:
    'Nobody approved this call within five minutes, so it was denied. Call again, and approve it in the app or with "braincat approval allow".',
};

/** What a person agrees to: this form of the tool, at this server. */
function topicOf({ outlet: { connection }, tool }: Route): string {
  const { id, target, settings, credentialAlias } = connection;
  return JSON.stringify([id, target, settings, credentialAlias, tool.fingerprint]);
}

/** A server that is starting goes on for its other callers. */
function unlessCancelled(acquiring: Promise<Lease>, signal?: AbortSignal): Promise<Lease> {
  if (!signal) return acquiring;
  return new Promise((resolve, reject) => {
    const abandon = (): void => reject(cancelled(true));
    signal.addEventListener('abort', abandon);
    void acquiring
      .then((lease) => (signal.aborted ? lease.release() : resolve(lease)), reject)
      .then(() => signal.removeEventListener('abort', abandon));
  });
}

/** One call's way through the gate. Its public fields say how far it came, for the log. */
export class Passage {
  /** When it began, or was approved: a person's wait is not the call's duration. */
  startedAt = performance.now();
  brainId: string | undefined;
  route: Route | undefined;
  decision: Decision = 'refused';
  /** Whether the server may have the call. */
  isSent = false;
  readonly #parts: PassageParts;
  readonly #call: Call;
  #admission: Admission | undefined;
  #isApproved = false;

  constructor(parts: PassageParts, call: Call) {
    this.#parts = parts;
    this.#call = call;
  }

  async run(onSend: () => void): Promise<JsonObject> {
    const { supervisor, signatures } = this.#parts;
    const { principal, channel, arguments: input } = this.#call;
    let admission = this.#admit();
    const signature = signatures.of(admission.tool);
    requireShallow(input);
    requireExact(input);
    requireFit(signature, input);

    for (let mayReconnect = true; ; admission = this.#admit()) {
      if (this.#needsApproval(admission)) {
        await this.#obtainApproval(admission);
        admission = this.#admit();
      }
      const { connection } = admission.outlet;
      this.decision = this.#isApproved ? 'approved' : 'allowed';
      if (channel.signal?.aborted) throw cancelled(true);
      const lease = await unlessCancelled(
        supervisor.acquire(connection, principal),
        channel.signal,
      );
      try {
        // Time has passed, and a server that has just started has reported its tools.
        admission = this.#admit();
        if (this.#needsApproval(admission)) continue;
        onSend();
        return await this.#send(lease, admission, signature);
      } catch (error) {
        if (error instanceof UpstreamFailure && error.unsent) this.isSent = false;
        const wasGone = error instanceof UpstreamFailure && error.unsent && !lease.session.isOpen;
        if (!wasGone || !mayReconnect) throw error;
        mayReconnect = false;
      } finally {
        lease.release();
      }
    }
  }

  /** Every rule that time can change. It is run again after each wait. */
  #admit(): Admission {
    const { decision } = this;
    this.decision = 'refused';
    const reach = this.#call.reach();
    // A reach lasts only as long as the catalogue and all rights stay as they are.
    if (reach !== this.#admission?.reach) this.#admission = this.#admitWithin(reach);
    this.decision = decision;
    return this.#admission;
  }

  #admitWithin(reach: Reach): Admission {
    this.brainId = reach.brain.id;
    const route = requireRoute(reach, this.#call.name);
    this.route = route;
    route.outlet.requireEnabled();
    requireUnpaused(this.#parts.store);
    route.outlet.requireOffered(route.tool);
    if (this.#admission && topicOf(this.#admission) !== topicOf(route)) {
      throw new Refusal(
        'stale',
        'The tool or its connection changed while this call waited. List the tools again.',
      );
    }
    return { ...route, reach };
  }

  #needsApproval(admission: Admission): boolean {
    const { approval } = admission.tool;
    if (approval === 'never' || this.#isApproved) return false;
    if (approval === 'always') return true;
    const { approvals } = this.#parts;
    this.#isApproved = approvals.isAllowedInSession(this.#call.channel, topicOf(admission));
    return !this.#isApproved;
  }

  async #obtainApproval(admission: Admission): Promise<void> {
    const { principal, device, name, arguments: input, channel } = this.#call;
    const { outlet, tool, reach } = admission;
    this.decision = 'refused';
    const verdict = await this.#parts.approvals.ask({
      shown: {
        brain: reach.brain,
        actor: principal.name,
        device,
        tool: tool.name,
        exposedName: name,
        arguments: input,
        covers: tool.approval === 'session' && channel.session ? 'session' : 'call',
      },
      connection: outlet.connection,
      accountId: principal.id,
      channel,
      recheck: () => void this.#admit(),
      topic: topicOf(admission),
    });
    this.startedAt = performance.now();
    this.#isApproved = verdict === 'allowed';
    if (verdict === 'allowed') return;
    this.decision = 'denied';
    throw verdict === 'cancelled'
      ? cancelled(true)
      : new Refusal('forbidden', NOT_APPROVED[verdict]);
  }

  #send({ session }: Lease, { outlet }: Admission, signature: Signature): Promise<JsonObject> {
    const { signal, onProgress } = this.#call.channel;
    const timeoutMs = outlet.connection.timeoutSeconds * 1000;
    this.isSent = true;
    return session.callTool(signature, this.#call.arguments, { timeoutMs, signal, onProgress });
  }
}

import { ANSWER_START, errorText, type Message, resultText, RPC } from '#electron/mcp/wire.ts';
import { toolError } from '#electron/mcp/wire.ts';

const OUTCOME_UNKNOWN =
  'The connection to Brain Catalogue ended during this call, so its outcome is unknown. It was not sent again. Check whether it took effect before you repeat it.';
const STOPPED_TWICE = 'The service stopped twice before it answered. Run "braincat doctor".';

/** More than the start of an answer with any id that a client would make. */
const HEAD_BYTES = 1024;
const ID = /^("(?:[^"\\]|\\.)*"|[^,]+),/;

interface Request {
  message: Message;
  line: Buffer;
  wasSent: boolean;
  wasInterrupted?: true;
}

const isCall = ({ message }: Request): boolean => message.method === 'tools/call';
const isSubscription = ({ message }: Request): boolean => message.method === 'subscriptions/listen';

/** The host's requests that have no answer yet. */
export class OpenRequests {
  /** By the JSON text of their ids. */
  readonly #open = new Map<string, Request>();

  /** Whether the host is waiting for something. A subscription is open, but keeps nobody waiting. */
  get areAwaited(): boolean {
    return [...this.#open.values()].some((request) => !isSubscription(request));
  }

  add(message: Message, line: Buffer, wasSent: boolean): void {
    this.#open.set(JSON.stringify(message.id), { message, line, wasSent });
  }

  cancel(id: unknown): void {
    this.#open.delete(JSON.stringify(id));
  }

  /** Says whether a line from the service is an answer, from its start alone. */
  settle(line: Buffer): boolean {
    const head = line.toString('utf8', 0, HEAD_BYTES);
    if (!head.startsWith(ANSWER_START)) return false;
    this.#open.delete(ID.exec(head.slice(ANSWER_START.length))?.[1] ?? '');
    return true;
  }

  /** The lines for a new connection, which count as sent from now on. */
  takeUnsent(): Buffer[] {
    const unsent = [...this.#open.values()].filter(({ wasSent }) => !wasSent);
    for (const request of unsent) request.wasSent = true;
    return unsent.map(({ line }) => line);
  }

  /** Answers the calls that a lost connection took with it. Anything else is asked once more. */
  interrupt(): string[] {
    const answers = this.#fail((request) => request.wasSent && isCall(request), OUTCOME_UNKNOWN);
    answers.push(
      ...this.#fail(
        (request) => !!request.wasInterrupted && !isSubscription(request),
        STOPPED_TWICE,
      ),
    );
    for (const request of this.#open.values()) {
      request.wasSent = false;
      request.wasInterrupted = true;
    }
    return answers;
  }

  /** Answers all that waits for a service which cannot be reached. */
  refuse(reason: string): string[] {
    return this.#fail((request) => !isSubscription(request), reason);
  }

  #fail(matches: (request: Request) => boolean, reason: string): string[] {
    const failed = [...this.#open].filter(([, request]) => matches(request));
    for (const [id] of failed) this.#open.delete(id);
    return failed.map(([, request]) =>
      isCall(request)
        ? resultText(request.message, toolError(reason))
        : errorText(request.message.id ?? null, { code: RPC.internalError, message: reason }),
    );
  }
}

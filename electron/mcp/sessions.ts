import { setTimeout as sleep } from 'node:timers/promises';
import { findToken } from '#electron/access/tokens.ts';
import type { Service } from '#electron/service.ts';
import { Refusal } from '#shared/errors.ts';
import { explanation, noticeIn } from './answers.ts';
import { DeviceTools, OK, refusalIn } from './device-tools.ts';
import { readSelection } from './query.ts';
import { Session } from './session.ts';

const CLOSE_GRACE_MS = 2000;
const CLOSE_POLL_MS = 20;

/** No grant can mend these, so no session is opened to wait for one. */
const FINAL_REFUSALS = ['unauthenticated', 'invalid'];

export interface Admission {
  session: Session;
  notice: string | undefined;
}

/** The live MCP sessions of a service. */
export class Sessions {
  readonly #service: Service;
  readonly #live = new Set<Session>();
  readonly #stopWatching: () => void;
  #isRefreshDue = false;
  #isClosing = false;

  constructor(service: Service) {
    this.#service = service;
    this.#stopWatching = service.onChange((kind) => {
      // Once for a burst of changes, and after the reply to whoever made them.
      if (kind !== 'catalogue' || this.#isRefreshDue) return;
      this.#isRefreshDue = true;
      setImmediate(() => this.#refresh());
    });
  }

  /** Only a device is let in: the operator's token and a browser's cookie count for nothing. */
  async open(token: string | null, query: string, known?: string): Promise<Admission> {
    if (token === null || findToken('device', token) !== token) {
      throw new Refusal(
        'unauthenticated',
        'This needs the token of a device. "braincat device create NAME" makes one.',
      );
    }
    if (this.#isClosing) throw new Refusal('unreachable', 'The service is stopping. Try again.');
    const { toolset, search } = readSelection(query);
    const tools = new DeviceTools(this.#service.dispatch, token, toolset);
    const list = await tools.read('tools.list');
    const code = list.status === OK ? undefined : refusalIn(list).code;
    if (code && FINAL_REFUSALS.includes(code)) throw new Refusal(code, explanation(list));

    await tools.stayInBrain();
    const session = new Session({ tools, search, list, known });
    this.#live.add(session);
    session.ended.addEventListener('abort', () => this.#live.delete(session));
    return { session, notice: noticeIn(list) };
  }

  /** Gives the calls under way a moment to finish. */
  async close(): Promise<void> {
    this.#isClosing = true;
    this.#service.windDown();
    const deadline = performance.now() + CLOSE_GRACE_MS;
    while ([...this.#live].some(({ hasCalls }) => hasCalls) && performance.now() < deadline) {
      await sleep(CLOSE_POLL_MS);
    }
    this.#stopWatching();
    for (const session of this.#live) session.end();
  }

  #refresh(): void {
    this.#isRefreshDue = false;
    for (const session of this.#live) void session.refresh();
  }
}

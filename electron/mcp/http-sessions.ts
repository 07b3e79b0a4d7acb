import type { IncomingMessage, ServerResponse } from 'node:http';
import { bearerOf, queryOf } from '#electron/http/exchange.ts';
import type { Session } from './session.ts';
import type { Sessions } from './sessions.ts';

const IDLE_MS = 30 * 60_000;
const SESSIONS_PER_DEVICE = 100;

interface Held {
  session: Session;
  token: string | null;
  responses: Set<ServerResponse>;
  idle: NodeJS.Timeout;
}

/**
 * HTTP has no connection that could be the session. Requests share one if they agree in token,
 * query and session id. An id that is not known opens a new one, so a host outlives a restart.
 */
export class HttpSessions {
  readonly #sessions: Sessions;
  /** The least recently used first. */
  readonly #held = new Map<string, Held>();

  constructor(sessions: Sessions) {
    this.#sessions = sessions;
  }

  /** The response is cut off if the session ends first. */
  async join(request: IncomingMessage, response: ServerResponse, id: string): Promise<Session> {
    const token = bearerOf(request);
    const query = queryOf(request);
    const key = JSON.stringify([token, query, id]);
    const held = this.#held.get(key) ?? (await this.#open(key, token, query));
    this.#held.delete(key);
    this.#held.set(key, held);
    held.responses.add(response);
    response.once('close', () => {
      held.responses.delete(response);
      if (!held.session.ended.aborted) held.idle.refresh();
    });
    return held.session;
  }

  async #open(key: string, token: string | null, query: string): Promise<Held> {
    const { session } = await this.#sessions.open(token, query);
    const raced = this.#held.get(key);
    if (raced) {
      session.end();
      return raced;
    }
    const ofDevice = [...this.#held.values()].filter((held) => held.token === token);
    if (ofDevice.length >= SESSIONS_PER_DEVICE) {
      (ofDevice.find(({ responses }) => responses.size === 0) ?? ofDevice[0])?.session.end();
    }

    const responses = new Set<ServerResponse>();
    const idle = setTimeout(() => responses.size > 0 || session.end(), IDLE_MS).unref();
    session.ended.addEventListener('abort', () => {
      clearTimeout(idle);
      this.#held.delete(key);
      for (const response of responses) if (!response.writableEnded) response.destroy();
    });
    const held = { session, token, responses, idle };
    this.#held.set(key, held);
    return held;
  }
}

import { findRunning } from '#electron/folder/announcement.ts';
import { sendOverSocket } from '#electron/http/socket-client.ts';
import { NotListening } from '#electron/http/wire.ts';
import type { Service } from '#electron/service.ts';
import type { Send } from '#shared/client.ts';
import { Refusal } from '#shared/errors.ts';
import { alsoOnSignals } from './signals.ts';

interface Route {
  send: Send;
  stop?: () => Promise<void>;
}

/** Sends as the operator to a service in this process. The input travels as JSON here too. */
export function sendInProcess(service: Service, as?: string): Send {
  const credentials = { via: 'socket', token: service.operatorToken, as } as const;
  return async (method: string, input: unknown): Promise<string> => {
    const reply = await service.dispatch(credentials, method, JSON.parse(JSON.stringify(input)));
    return reply.body;
  };
}

async function findRoute(home: string, as?: string): Promise<Route> {
  const running = await findRunning(home);
  if (running) return { send: sendOverSocket(running.socket, running.operatorToken, as) };

  // Only this way loads the service, and with it SQLite.
  const { ownFolder } = await import('#electron/folder/own.ts');
  try {
    const owned = await ownFolder({ home, role: 'command' });
    return { send: sendInProcess(owned.service, as), stop: alsoOnSignals(() => owned.stop()) };
  } catch (error) {
    const wasOvertaken = error instanceof Refusal && (await findRunning(home));
    if (wasOvertaken) return findRoute(home, as);
    throw error;
  }
}

/** The operator's way to a data folder: through its running owner, or by owning it for a while. */
export class OperatorLink {
  readonly #home: string;
  readonly #as: string | undefined;
  #route?: Promise<Route>;

  constructor(home: string, as?: string) {
    this.#home = home;
    this.#as = as;
  }

  async send(method: string, input: unknown): Promise<string> {
    const route = await (this.#route ??= findRoute(this.#home, this.#as));
    try {
      return await route.send(method, input);
    } catch (error) {
      if (!(error instanceof NotListening)) throw error;
      await this.release();
      return this.send(method, input);
    }
  }

  async release(): Promise<void> {
    const pending = this.#route;
    this.#route = undefined;
    // A route that could not be found has been reported by `send`.
    const route = await pending?.catch(() => undefined);
    await route?.stop?.();
  }
}

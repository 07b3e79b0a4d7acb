import type { Channel, Credentials, Dispatch, Reply } from '#electron/dispatch/types.ts';
import type { Operation } from '#shared/contract/discovery.ts';
import type { ErrorBody } from '#shared/errors.ts';
import type { Selection } from './query.ts';

export const OK = 200;

export function refusalIn({ body }: Reply): ErrorBody['error'] {
  return (JSON.parse(body) as ErrorBody).error;
}

/** One device's way to one toolset. Each request is checked afresh behind `dispatch`. */
export class DeviceTools {
  readonly #dispatch: Dispatch;
  readonly #credentials: Credentials;
  #toolset: Selection['toolset'];
  #operation: string | undefined;

  constructor(dispatch: Dispatch, token: string, toolset: Selection['toolset']) {
    this.#dispatch = dispatch;
    this.#credentials = { via: 'socket', token };
    this.#toolset = toolset;
  }

  read(method: 'tools.list' | 'tools.search' | 'tools.describe', input?: object): Promise<Reply> {
    return this.#dispatch(this.#credentials, method, { ...this.#toolset, ...input });
  }

  async call(name: unknown, input: unknown, channel: Channel): Promise<Reply> {
    if (this.#operation === undefined) {
      const opened = await this.#openOperation();
      if (opened.status !== OK) return opened;
    }
    const call = { ...this.#toolset, name, arguments: input, operation: this.#operation };
    return this.#dispatch(this.#credentials, 'tools.call', call, channel);
  }

  /** A name, or "the only Brain", can come to mean another. A session must not follow it there. */
  async stayInBrain(): Promise<void> {
    await this.#openOperation();
  }

  /** After a change, the toolset's names may stand for another environment. */
  forgetOperation(): void {
    this.#operation = undefined;
  }

  async #openOperation(): Promise<Reply> {
    const { brain, environment } = this.#toolset;
    const place = { brain, environment, kind: 'tool' };
    const opened = await this.#dispatch(this.#credentials, 'operation.open', place);
    if (opened.status !== OK) return opened;
    const operation = JSON.parse(opened.body) as Operation;
    this.#operation = operation.id;
    this.#toolset = { ...this.#toolset, brain: operation.brain.id };
    return opened;
  }
}

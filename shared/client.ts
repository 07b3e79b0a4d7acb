import type { Input, MethodName, Output } from './contract/index.ts';
import { type ErrorBody, Refusal } from './errors.ts';

/** Carries one request to `dispatch`, and resolves to the reply's JSON text. */
export type Send = (method: string, input: unknown) => Promise<string>;

export type Client = <M extends MethodName>(method: M, input: Input<M>) => Promise<Output<M>>;

/** The typed client of the contract, over any way in. It throws each refusal. */
export function createClient(send: Send): Client {
  return async <M extends MethodName>(method: M, input: Input<M>): Promise<Output<M>> => {
    const reply = JSON.parse(await send(method, input)) as object;
    if ('error' in reply) {
      const { code, message, ...details } = (reply as ErrorBody).error;
      throw new Refusal(code, message, details);
    }
    return reply as Output<M>;
  };
}

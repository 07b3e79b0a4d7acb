import { HTTP_STATUS, type Refusal } from '#shared/errors.ts';
import type { Reply } from './types.ts';

/** A handler's answer that is JSON text already, so that stored JSON need not be parsed. */
export class Serialised<Value> {
  readonly text: string;
  /** Never set: it only carries the answer's type. */
  declare readonly value?: Value;

  constructor(text: string) {
    this.text = text;
  }
}

export function answerReply(answer: object): Reply {
  return { status: 200, body: answer instanceof Serialised ? answer.text : JSON.stringify(answer) };
}

export function refusalReply(refusal: Refusal): Reply {
  return { status: HTTP_STATUS[refusal.code], body: JSON.stringify(refusal.toBody()) };
}

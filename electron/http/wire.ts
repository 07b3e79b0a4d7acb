import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';

export const METHOD_PREFIX = '/v1/';

/** Carries the CLI's `--as`, percent-encoded. The service heeds it for the operator alone. */
export const ACT_AS_HEADER = 'braincat-as';

/** How often a waiting connection shows that it is alive. Proxies allow 30 to 60 silent seconds. */
export const KEEP_ALIVE_MS = 10_000;

export function requestTooLarge(): Refusal {
  return new Refusal('too_large', `A request may be at most ${LIMITS.requestBytes / 2 ** 20} MiB.`);
}

/** Nothing was sent, so the request can safely be made again. */
export class NotListening extends Refusal {
  constructor() {
    super('unreachable', 'The service is not running. Open the app, or run "braincat serve".');
  }
}

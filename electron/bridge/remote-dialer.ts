import { setTimeout as sleep } from 'node:timers/promises';
import {
  explainFailure,
  readReply,
  requestRemote,
  SILENCE_MS,
} from '#electron/http/remote-client.ts';
import { Refusal } from '#shared/errors.ts';
import { type Dial, upgrade, upgradeOptions } from './dialer.ts';

/** How long a host's request waits for a service that may be restarting. */
const PATIENCE_MS = 10_000;
const RETRY_MS = 500;

/** Dials a team's service, through its proxy. It starts nothing. */
export function remoteDialer(origin: string, token: string, query: URLSearchParams): Dial {
  return async ({ mayStart: isAwaited, stamp }) => {
    const deadline = performance.now() + (isAwaited ? PATIENCE_MS : 0);
    for (;;) {
      try {
        const sent = requestRemote(origin, upgradeOptions(token, query, stamp));
        const line = await upgrade(sent, (response) => readReply(origin, response));
        // After a sleep or a change of network, a connection can be dead without having closed.
        line.stream.setTimeout(SILENCE_MS, () => line.stream.destroy());
        return line;
      } catch (error) {
        const refusal = error instanceof Refusal ? error : explainFailure(origin, error as Error);
        if (refusal.code !== 'unreachable' || performance.now() >= deadline) throw refusal;
        await sleep(RETRY_MS);
      }
    }
  };
}

import { once } from 'node:events';
import type { Server } from 'node:http';
import type { ListenOptions } from 'node:net';

const CLOSE_GRACE_MS = 2000;
const IDLE_SWEEP_MS = 25;

export interface Listener {
  /** Takes no more requests, and gives those under way a moment to finish. */
  close(): Promise<void>;
}

export async function listen(server: Server, address: ListenOptions): Promise<Listener> {
  await once(server.listen(address), 'listening');
  return {
    async close(): Promise<void> {
      const sweep = setInterval(() => server.closeIdleConnections(), IDLE_SWEEP_MS);
      const deadline = setTimeout(() => server.closeAllConnections(), CLOSE_GRACE_MS);
      await once(server.close(), 'close');
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}

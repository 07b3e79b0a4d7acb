const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The listeners stay: Ctrl+C arrives twice where a launcher passes it on. */
export function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => STOP_SIGNALS.forEach((signal) => process.on(signal, resolve)));
}

/**
 * Until `stop` has run, a signal runs it before it ends the process. A service that is cut off
 * could lose a refresh token that has just been rotated.
 */
export function alsoOnSignals(stop: () => Promise<void>): () => Promise<void> {
  let received: NodeJS.Signals | undefined;

  async function stopThenObey(): Promise<void> {
    try {
      await stop();
    } finally {
      for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
      if (received) process.kill(process.pid, received);
    }
  }

  function onSignal(signal: NodeJS.Signals): void {
    received = signal;
    void stopThenObey();
  }

  for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  return stopThenObey;
}

export interface OwnCall {
  accountId: string;
  /** The exposed name. */
  name: string;
  brainId: () => string | null;
}

/** The calls that people are making without a device. The window has no request to hang up. */
export class OwnCalls {
  readonly #underWay = new Map<AbortController, OwnCall>();

  async follow<Result>(
    call: OwnCall,
    hangUp: AbortSignal | undefined,
    run: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const stop = new AbortController();
    this.#underWay.set(stop, call);
    try {
      return await run(hangUp ? AbortSignal.any([hangUp, stop.signal]) : stop.signal);
    } finally {
      this.#underWay.delete(stop);
    }
  }

  cancel(accountId: string, brainId: string, name: string): void {
    for (const [stop, call] of this.#underWay) {
      const isMeant = call.accountId === accountId && call.name === name;
      if (isMeant && call.brainId() === brainId) stop.abort();
    }
  }
}

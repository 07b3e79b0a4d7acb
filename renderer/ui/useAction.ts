import { useState } from 'react';

export interface Action<Args extends unknown[], Result> {
  /** Never rejects: after a failure it resolves to undefined, and `error` is set. */
  run: (...args: Args) => Promise<Result | undefined>;
  pending: boolean;
  error: Error | null;
  reset: () => void;
}

/** Tracks work that a person starts. Its arguments, which may be secrets, are not kept. */
export function useAction<Args extends unknown[], Result>(
  work: (...args: Args) => Promise<Result>,
): Action<Args, Result> {
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<Error | null>(null);

  async function run(...args: Args): Promise<Result | undefined> {
    setPending(true);
    setError(null);
    try {
      return await work(...args);
    } catch (failure) {
      setError(failure as Error);
      return undefined;
    } finally {
      setPending(false);
    }
  }
  return { run, pending, error, reset: () => setError(null) };
}

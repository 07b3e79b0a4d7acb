import { useEffect, useRef } from 'react';
import { openConsent } from '#renderer/app/consent.ts';
import { call, refresh } from '#renderer/app/queries.ts';
import { useAction } from '#renderer/ui/useAction.ts';

const POLL_MS = 700;

export interface ProviderSignInState {
  /** Call it in the click itself. */
  start: () => void;
  cancel: () => void;
  waiting: boolean;
  error: Error | null;
}

async function signIn(purpose: 'signIn' | 'link', signal: AbortSignal): Promise<void> {
  const { ticket } = await openConsent(() => call('oidc.begin', { purpose }));
  while (!signal.aborted) {
    const { account } = await call('oidc.finish', { ticket });
    if (account) return refresh();
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  await call('oidc.cancel', { ticket });
}

/** Sends the person to the provider, and waits here for them to come back. */
export function useProviderSignIn(purpose: 'signIn' | 'link'): ProviderSignInState {
  const attempt = useRef<AbortController>(null);
  const { run, pending, error } = useAction(signIn);
  useEffect(() => () => attempt.current?.abort(), []);

  function start(): void {
    attempt.current = new AbortController();
    void run(purpose, attempt.current.signal);
  }
  return { start, cancel: () => attempt.current?.abort(), waiting: pending, error };
}

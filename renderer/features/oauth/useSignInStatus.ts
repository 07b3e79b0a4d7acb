import { useEffect } from 'react';
import { call, refresh, useRead } from '#renderer/app/queries.ts';
import type { OAuthStatus } from '#shared/contract/oauth.ts';
import { placeOf, type SectionProps, type Subject } from '../connections/sections/section.ts';

const WAITING_POLL_MS = 1000;

/** Undefined until read, and where the viewer cannot sign the connection in. */
export function useSignInStatus(props: SectionProps): OAuthStatus | undefined {
  const { transport, configuration } = props.connection;
  const isRemote = transport !== 'stdio' && configuration?.placement === 'central';
  return useRead('oauth.status', props.canChange && isRemote ? placeOf(props) : null).data;
}

/** Shows the end of a sign-in at once, rather than at the next poll. */
export function useReturnFromConsent(subject: Subject, isWaiting: boolean): void {
  const { brain, personal, connection } = placeOf(subject);
  useEffect(() => {
    if (!isWaiting) return undefined;
    async function look(): Promise<void> {
      const status = await call('oauth.status', { brain, personal, connection }).catch(() => null);
      if (status?.attempt?.state !== 'pending') await refresh();
    }
    const timer = setInterval(() => void look(), WAITING_POLL_MS);
    return () => clearInterval(timer);
  }, [brain, personal, connection, isWaiting]);
}

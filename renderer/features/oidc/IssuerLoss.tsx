import type { ReactNode } from 'react';
import type { ProviderSettings } from '#shared/contract/oidc.ts';
import { count } from '#shared/words.ts';

/** What goes with the issuer, for the owner to confirm. */
export function IssuerLoss({ settings }: { settings: ProviderSettings }): ReactNode {
  return (
    <>
      This drops {count(settings.linkCount, 'account link')} and{' '}
      {count(settings.groupGrantCount, 'group grant')}, across all Brains. Linked people are signed
      out, and need a password or a new link to come back.
    </>
  );
}

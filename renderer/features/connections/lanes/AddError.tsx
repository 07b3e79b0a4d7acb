import type { ReactNode } from 'react';
import { isRefusal } from '#renderer/app/client.ts';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { VaultLocked } from '../../vault/VaultLocked.tsx';

interface Props {
  error: Error | null;
  /** Offers to open a locked vault before anything is refused. */
  needsVault?: boolean;
  onUnlocked: () => void;
}

/** What stands in the way of adding a server. A locked vault comes with the way to open it. */
export function AddError({ error, needsVault, onUnlocked }: Props): ReactNode {
  const isLocked = isRefusal(error, 'locked');
  return (
    <>
      {(needsVault || isLocked) && <VaultLocked onUnlocked={onUnlocked} />}
      {!isLocked && <ErrorNotice error={error} />}
    </>
  );
}

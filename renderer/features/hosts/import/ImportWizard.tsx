import type { ReactNode } from 'react';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { ImportFlow } from './ImportFlow.tsx';

/** For the installation owner, in a Brain that they administer. Mount it to open it. */
export function ImportWizard({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog title="Import from your hosts" size="xl" onClose={onClose}>
      <ImportFlow onDone={onClose} />
    </Dialog>
  );
}

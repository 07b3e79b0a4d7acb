import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useViewer } from '#renderer/app/viewer.ts';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import type { DefinitionDetail } from '#shared/contract/definitions.ts';
import { ConnectForm } from '../connections/lanes/ConnectForm.tsx';
import { goToConnection } from '../connections/scope.ts';

/** Leads on from a connector that is approved, but that no connection uses yet. */
export function FirstConnection({ definition }: { definition: DefinitionDetail }): ReactNode {
  const { brain, isAdmin } = useViewer();
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  if (!brain || brain.archived || !isAdmin || !definition.enabled) return null;
  const scope = { brain: brain.id, personal: false };
  return (
    <>
      {definition.connectionCount === 0 && (
        <Notice
          title="Next, connect it"
          action={
            <Button variant="default" onClick={() => setOpen(true)}>
              Connect it
            </Button>
          }
        >
          A connection sets it up for {brain.name}.
        </Notice>
      )}
      {isOpen && (
        <Dialog title="Add connection" size="xl" onClose={close}>
          <ConnectForm
            connector={definition.key}
            scope={scope}
            onAdded={({ id }) => goToConnection(scope, id)}
            onBack={close}
          />
        </Dialog>
      )}
    </>
  );
}

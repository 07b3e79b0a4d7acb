import type { ReactNode } from 'react';
import { change } from '#renderer/app/queries.ts';
import { go } from '#renderer/app/route.ts';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import type { DefinitionDetail } from '#shared/contract/definitions.ts';
import { count } from '#shared/words.ts';
import { InUseDialog } from '../connections/InUseDialog.tsx';

interface Props {
  definition: DefinitionDetail;
  onClose: () => void;
}

export function RemoveConnector({ definition, onClose }: Props): ReactNode {
  const { key, name, enabled, connectionCount } = definition;

  async function remove(): Promise<void> {
    await change('definition.remove', { key });
    go('connectors');
  }

  if (connectionCount) {
    return (
      <InUseDialog name={name} onClose={onClose}>
        First remove its {count(connectionCount, 'connection')}. Those in other Brains count, and so
        do personal ones. {enabled && 'To withdraw its tools at once, switch Enabled off.'}
      </InUseDialog>
    );
  }
  return (
    <ConfirmDialog
      title={`Remove ${name}?`}
      confirmLabel="Remove connector"
      onConfirm={remove}
      onClose={onClose}
    >
      Its approval is withdrawn. To use it again, you would register its manifest again.
    </ConfirmDialog>
  );
}

import { Button } from '@mantine/core';
import { Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { DetailHeader } from '#renderer/ui/Detail.tsx';
import { Description } from '#renderer/ui/Folded.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { ConnectionStatus } from './ConnectionStatus.tsx';
import { DetailTabs } from './DetailTabs.tsx';
import { EditConnection } from './EditConnection.tsx';
import { RemoveConnection } from './RemoveConnection.tsx';
import type { Scope } from './scope.ts';
import { summaryOf } from './summary.ts';

interface Props {
  scope: Scope;
  id: string;
  canChange: boolean;
}

export function ConnectionDetail({ scope, id, canChange }: Props): ReactNode {
  const read = useRead('connection.get', { ...scope, connection: id });
  const [dialog, setDialog] = useState<'edit' | 'remove' | null>(null);
  if (dialog && !canChange) setDialog(null);
  const onEdit = (): void => setDialog('edit');
  const onClose = (): void => setDialog(null);
  const actions = canChange && (
    <>
      <Button variant="default" leftSection={<Pencil size={14} />} onClick={onEdit}>
        Edit
      </Button>
      <Button
        variant="default"
        leftSection={<Trash2 size={14} />}
        onClick={() => setDialog('remove')}
      >
        Remove
      </Button>
    </>
  );
  return (
    <Loaded read={read}>
      {(connection) => (
        <>
          <DetailHeader
            title={connection.name}
            subtitle={summaryOf(connection)}
            status={connection.unavailable && <ConnectionStatus connection={connection} />}
            actions={actions}
          />
          <Description>{connection.description}</Description>
          <DetailTabs key={id} {...{ scope, connection, canChange, onEdit }} />
          {dialog === 'edit' && <EditConnection {...{ scope, connection, onClose }} />}
          {dialog === 'remove' && <RemoveConnection {...{ scope, connection, onClose }} />}
        </>
      )}
    </Loaded>
  );
}

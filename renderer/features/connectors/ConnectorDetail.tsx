import { Button, Switch } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change, useChange, useRead } from '#renderer/app/queries.ts';
import { go } from '#renderer/app/route.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { DetailHeader, Section } from '#renderer/ui/Detail.tsx';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { count } from '#renderer/ui/words.ts';
import type { DefinitionDetail } from '#shared/contract/definitions.ts';
import { Description, ManifestView, Warnings } from '../inspector/ManifestView.tsx';
import { FirstConnection } from './FirstConnection.tsx';
import { declaredTools } from './tool-count.ts';

interface Props {
  definition: DefinitionDetail;
}

function Availability({ definition }: Props): ReactNode {
  const { key, revision, enabled, allowPersonal, transport, connectionCount } = definition;
  const set = useChange('definition.set');
  return (
    <Section
      title="Availability"
      description={`Used by ${count(connectionCount ?? 0, 'connection')}.`}
    >
      <div className="rows">
        <Switch
          label="Enabled"
          description="When off, its tools are withdrawn from every connection. Their settings are kept."
          checked={enabled}
          onChange={() => set.pending || set.run({ key, revision, enabled: !enabled })}
        />
        {transport === 'stdio' && (
          <Switch
            label="Allow personal connections"
            description="Any account may then run this program with settings of its own."
            checked={allowPersonal}
            onChange={() =>
              set.pending || set.run({ key, revision, allowPersonal: !allowPersonal })
            }
          />
        )}
      </div>
      <ErrorNotice error={set.error} />
    </Section>
  );
}

function Remove({ definition: { key, name } }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  async function remove(): Promise<void> {
    await change('definition.remove', { key });
    go('connectors');
  }
  return (
    <>
      <Button variant="default" onClick={() => setOpen(true)}>
        Remove
      </Button>
      {isOpen && (
        <ConfirmDialog
          title={`Remove ${name}?`}
          confirmLabel="Remove connector"
          onConfirm={remove}
          onClose={() => setOpen(false)}
        >
          Its approval is withdrawn. To use it again, you would register its manifest again.
        </ConfirmDialog>
      )}
    </>
  );
}

export function ConnectorDetail({ connector }: { connector: string }): ReactNode {
  const { isOwner } = useViewer().account;
  return (
    <Loaded read={useRead('definition.get', { key: connector })}>
      {(definition) => (
        <>
          <DetailHeader
            title={definition.name}
            subtitle={
              <>
                <code>{definition.key}</code> · {declaredTools(definition.toolCount)} · changed{' '}
                <RelativeTime at={definition.updatedAt} />
              </>
            }
            status={
              definition.enabled ? <Status tone="good">Approved</Status> : <Status>Disabled</Status>
            }
            actions={isOwner && <Remove definition={definition} />}
          />
          <FirstConnection definition={definition} />
          <Description>{definition.description}</Description>
          <Warnings warnings={definition.warnings} />
          {isOwner && <Availability definition={definition} />}
          <ManifestView manifest={definition.manifest} />
        </>
      )}
    </Loaded>
  );
}

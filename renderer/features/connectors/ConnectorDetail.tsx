import { Button, Switch } from '@mantine/core';
import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useChange, useRead } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { DetailHeader, Section } from '#renderer/ui/Detail.tsx';
import { Description } from '#renderer/ui/Folded.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { DefinitionDetail } from '#shared/contract/definitions.ts';
import { count } from '#shared/words.ts';
import { ManifestView, Warnings } from '../inspector/ManifestView.tsx';
import { BrainConnections } from './BrainConnections.tsx';
import { RemoveConnector } from './RemoveConnector.tsx';
import { declaredTools } from './words.ts';

function Availability({ definition }: { definition: DefinitionDetail }): ReactNode {
  const { key, revision, enabled, allowPersonal, transport, connectionCount } = definition;
  const set = useChange('definition.set');
  return (
    <Section
      title="Availability"
      description={`Used by ${count(connectionCount ?? 0, 'connection')} in this installation.`}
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

export function ConnectorDetail({ connector }: { connector: string }): ReactNode {
  const { isOwner } = useViewer().account;
  const [isRemoving, setRemoving] = useState(false);
  const remove = (
    <Button variant="default" leftSection={<Trash2 size={14} />} onClick={() => setRemoving(true)}>
      Remove
    </Button>
  );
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
            actions={isOwner && remove}
          />
          <Description>{definition.description}</Description>
          <Warnings warnings={definition.warnings} />
          <BrainConnections definition={definition} />
          {isOwner && <Availability definition={definition} />}
          <ManifestView manifest={definition.manifest} toolCount={definition.toolCount} />
          {isRemoving && (
            <RemoveConnector definition={definition} onClose={() => setRemoving(false)} />
          )}
        </>
      )}
    </Loaded>
  );
}

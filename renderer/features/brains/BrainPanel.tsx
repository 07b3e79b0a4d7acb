import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { Member } from '#shared/contract/brains.ts';
import { ROLES } from '../members/roles.ts';
import { BrainFile } from './BrainFile.tsx';
import { Environments } from './Environments.tsx';
import { RenameDialog } from './NameField.tsx';
import { Ownership } from './Ownership.tsx';

export function BrainPanel(): ReactNode {
  const list = useRead('member.list', { brain: useBrain().id });
  const { isAdmin } = useViewer();
  return (
    <Loaded read={list}>
      {({ members }) => (
        <>
          <About members={members} />
          <Environments />
          {isAdmin && <BrainFile />}
          <Ownership members={members} />
        </>
      )}
    </Loaded>
  );
}

function About({ members }: { members: Member[] }): ReactNode {
  const brain = useBrain();
  const owner = members.find(({ role }) => role === 'owner');
  const canRename = brain.role === 'owner' && !brain.archived;
  const [isRenaming, setRenaming] = useState(false);
  return (
    <Section
      title="General"
      actions={
        canRename && (
          <Button variant="default" onClick={() => setRenaming(true)}>
            Rename Brain
          </Button>
        )
      }
    >
      <Properties>
        <Property label="Name">
          {brain.name} {brain.archived && <Status tone="warning">Archived</Status>}
        </Property>
        <Property label="Owner">
          {owner?.username} {owner?.disabled && <Status tone="warning">Account disabled</Status>}
        </Property>
        <Property label="Your role">{ROLES[brain.role].label}</Property>
      </Properties>
      {canRename && isRenaming && (
        <RenameDialog
          title="Rename Brain"
          of={brain}
          onSave={(name, revision) => change('brain.rename', { brain: brain.id, name, revision })}
          onClose={() => setRenaming(false)}
        />
      )}
    </Section>
  );
}

import { Button, Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { ConfirmDialog, FormDialog } from '#renderer/ui/Dialog.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import type { Environment } from '#shared/contract/brains.ts';
import { NameField, RenameDialog } from './NameField.tsx';

export function Environments(): ReactNode {
  const brain = useBrain();
  const canChange = useViewer().isAdmin && !brain.archived;
  const list = useRead('environment.list', { brain: brain.id });
  const [isAdding, setAdding] = useState(false);

  return (
    <Section
      title="Environments"
      description="They keep connections apart, such as staging from production."
      actions={
        canChange && (
          <Button variant="default" onClick={() => setAdding(true)}>
            Add environment
          </Button>
        )
      }
    >
      <Loaded read={list}>
        {({ environments }) => (
          <ul className="rows">
            {environments.map((environment) => (
              <Group component="li" key={environment.id} gap="xs" wrap="nowrap">
                <Text flex={1} className="wraps-anywhere">
                  {environment.name}
                </Text>
                {canChange && <EnvironmentControls environment={environment} />}
              </Group>
            ))}
            {environments.length === 0 && (
              <Text component="li" c="dimmed">
                None yet, so everything is Brain-wide.
              </Text>
            )}
          </ul>
        )}
      </Loaded>
      {canChange && isAdding && <AddEnvironmentDialog onClose={() => setAdding(false)} />}
    </Section>
  );
}

function AddEnvironmentDialog({ onClose }: { onClose: () => void }): ReactNode {
  const brain = useBrain().id;
  const [name, setName] = useState('');
  return (
    <FormDialog
      title="Add environment"
      submitLabel="Add"
      onSubmit={() => change('environment.add', { brain, name })}
      onClose={onClose}
    >
      <NameField value={name} onChange={setName} />
    </FormDialog>
  );
}

function EnvironmentControls({ environment }: { environment: Environment }): ReactNode {
  const which = { brain: useBrain().id, environment: environment.id };
  const [open, setOpen] = useState<'rename' | 'remove' | null>(null);
  const close = (): void => setOpen(null);
  return (
    <>
      <Button
        variant="default"
        aria-label={`Rename ${environment.name}`}
        onClick={() => setOpen('rename')}
      >
        Rename
      </Button>
      <Button
        variant="default"
        aria-label={`Remove ${environment.name}`}
        onClick={() => setOpen('remove')}
      >
        Remove
      </Button>
      {open === 'rename' && (
        <RenameDialog
          title="Rename environment"
          of={environment}
          onSave={(name, revision) => change('environment.rename', { ...which, name, revision })}
          onClose={close}
        />
      )}
      {open === 'remove' && (
        <ConfirmDialog
          title={`Remove ${environment.name}?`}
          confirmLabel="Remove"
          onConfirm={() => change('environment.remove', which)}
          onClose={close}
        >
          An environment can be removed once nothing belongs to it.
        </ConfirmDialog>
      )}
    </>
  );
}

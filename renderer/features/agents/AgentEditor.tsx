import { Textarea, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { go } from '#renderer/app/route.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { EditorDialog } from '#renderer/ui/Editor.tsx';
import type { AgentDraft } from '#shared/contract/agents.ts';
import type { ConnectionSummary } from '#shared/contract/connections.ts';
import type { Named } from '#shared/contract/fields.ts';
import { stillListed } from '../profiles/editor/ConnectionPicker.tsx';
import { ContextField, useAttachable } from './ContextField.tsx';

interface Values {
  name: string;
  instructions: string;
  connections: string[];
}

interface FieldsProps {
  attachable: ConnectionSummary[];
  values: Values;
  edit: (patch: Partial<Values>) => void;
}

function AgentFields({ attachable, values, edit }: FieldsProps): ReactNode {
  return (
    <>
      <TextInput
        label="Name"
        required
        withAsterisk={false}
        data-autofocus
        value={values.name}
        onChange={(event) => edit({ name: event.target.value })}
      />
      <Textarea
        label="Instructions"
        description="What a host tells its model. Every member can read them, so leave secrets out."
        rows={8}
        resize="vertical"
        value={values.instructions}
        onChange={(event) => edit({ instructions: event.target.value })}
      />
      <ContextField
        connections={attachable}
        value={values.connections}
        onChange={(connections) => edit({ connections })}
      />
    </>
  );
}

export function CreateAgentDialog({ onClose }: { onClose: () => void }): ReactNode {
  const brain = useBrain().id;
  const attachable = useAttachable();
  const [values, setValues] = useState<Values>({ name: '', instructions: '', connections: [] });
  if (!attachable) return null;

  const create = async (): Promise<void> => {
    const connections = stillListed(values.connections, attachable);
    go('agents', (await change('agent.create', { brain, ...values, connections })).id);
  };

  return (
    <FormDialog
      title="New Agent"
      size="lg"
      submitLabel="Create draft"
      onSubmit={create}
      onClose={onClose}
    >
      <AgentFields
        attachable={attachable}
        values={values}
        edit={(patch) => setValues({ ...values, ...patch })}
      />
    </FormDialog>
  );
}

interface EditProps {
  agent: Named;
  draft: AgentDraft;
  onClose: () => void;
}

export function EditAgentDialog({ agent, draft, onClose }: EditProps): ReactNode {
  const target = { brain: useBrain().id, agent: agent.id };
  const attachable = useAttachable();
  if (!attachable) return null;
  const nameOf = (id: string): string =>
    attachable.find((connection) => connection.id === id)?.name ?? '(deleted)';
  const saved: Values = {
    name: agent.name,
    instructions: draft.instructions,
    connections: draft.connections.map(({ id }) => id),
  };
  return (
    <EditorDialog
      title="Edit draft"
      size="lg"
      saved={saved}
      revision={draft.revision}
      labels={{ name: 'Name', instructions: 'Instructions', connections: 'Context' }}
      show={{ connections: (ids) => ids.map(nameOf).join(', ') || 'None' }}
      onClose={onClose}
      onSave={(values, revision) => {
        const connections = stillListed(values.connections, attachable);
        return change('agent.update', { ...target, ...values, connections, revision });
      }}
    >
      {(values, edit) => <AgentFields attachable={attachable} values={values} edit={edit} />}
    </EditorDialog>
  );
}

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
import { LIMITS } from '#shared/limits.ts';
import { ConnectionChecklist, stillListed } from '../profiles/editor/ConnectionChecklist.tsx';
import { namesOf } from '../profiles/editor/names.ts';
import { WithAttachable } from './WithAttachable.tsx';

interface Values {
  name: string;
  instructions: string;
  connections: string[];
}

const BLANK: Values = { name: '', instructions: '', connections: [] };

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
        rows={5}
        resize="vertical"
        value={values.instructions}
        onChange={(event) => edit({ instructions: event.target.value })}
      />
      <ConnectionChecklist
        label="Context"
        description="The connections to attach. Each person gets only those that they may already use."
        limit={LIMITS.connectionsPerAgent}
        connections={attachable}
        value={values.connections}
        onChange={(connections) => edit({ connections })}
      />
    </>
  );
}

export function CreateAgentDialog({ onClose }: { onClose: () => void }): ReactNode {
  const brain = useBrain().id;
  const [values, setValues] = useState(BLANK);

  async function create(attachable: ConnectionSummary[]): Promise<void> {
    const connections = stillListed(values.connections, attachable);
    go('agents', (await change('agent.create', { brain, ...values, connections })).id);
  }

  return (
    <WithAttachable>
      {(attachable) => (
        <FormDialog
          title="New Agent"
          size="lg"
          submitLabel="Create draft"
          isEdited={values !== BLANK}
          onSubmit={() => create(attachable)}
          onClose={onClose}
        >
          <AgentFields
            attachable={attachable}
            values={values}
            edit={(patch) => setValues({ ...values, ...patch })}
          />
        </FormDialog>
      )}
    </WithAttachable>
  );
}

interface EditProps {
  agent: Named;
  draft: AgentDraft;
  onClose: () => void;
}

export function EditAgentDialog({ agent, draft, onClose }: EditProps): ReactNode {
  const target = { brain: useBrain().id, agent: agent.id };
  const saved: Values = {
    name: agent.name,
    instructions: draft.instructions,
    connections: draft.connections.map(({ id }) => id),
  };
  return (
    <WithAttachable>
      {(attachable) => (
        <EditorDialog
          title="Edit draft"
          size="lg"
          saved={saved}
          revision={draft.revision}
          labels={{ name: 'Name', instructions: 'Instructions', connections: 'Context' }}
          show={{ connections: (ids) => namesOf(ids, attachable) }}
          onClose={onClose}
          onSave={(values, revision) => {
            const connections = stillListed(values.connections, attachable);
            return change('agent.update', { ...target, ...values, connections, revision });
          }}
        >
          {(values, edit) => <AgentFields attachable={attachable} values={values} edit={edit} />}
        </EditorDialog>
      )}
    </WithAttachable>
  );
}

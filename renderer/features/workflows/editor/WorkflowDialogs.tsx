import { Group, NativeSelect, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { go } from '#renderer/app/route.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { EditorDialog } from '#renderer/ui/Editor.tsx';
import type { Draft, Step, WorkflowDetail } from '#shared/contract/workflows.ts';
import { refuseByRow } from '../problems.ts';
import { InputsField } from './InputsField.tsx';
import { StepsField } from './StepsField.tsx';

const BLANK: Draft = { name: '', description: '', environment: null, inputs: [], steps: [] };
const LABELS = {
  name: 'Name',
  description: 'Description',
  environment: 'Environment',
  inputs: 'Inputs',
  steps: 'Steps',
};

/** A line for each step, so that someone else's change is compared step by step. */
function describeSteps(steps: Step[]): string {
  return steps
    .map(
      (step) => `${step.id}: ${step.tool} on ${step.connection} ${JSON.stringify(step.arguments)}`,
    )
    .join('\n');
}

function Fields({
  draft,
  edit,
}: {
  draft: Draft;
  edit: (patch: Partial<Draft>) => void;
}): ReactNode {
  const environments =
    useRead('environment.list', { brain: useBrain().id }).data?.environments ?? [];
  return (
    <>
      <Group grow align="flex-start">
        <TextInput
          label="Name"
          required
          withAsterisk={false}
          data-autofocus
          value={draft.name}
          onChange={(event) => edit({ name: event.target.value })}
        />
        <TextInput
          label="Description"
          value={draft.description}
          onChange={(event) => edit({ description: event.target.value })}
        />
        {environments.length > 0 && (
          <NativeSelect
            label="Environment"
            data={[{ value: '', label: 'Brain-wide' }, ...environments.map(({ name }) => name)]}
            value={draft.environment ?? ''}
            onChange={(event) => edit({ environment: event.target.value || null })}
          />
        )}
      </Group>
      <InputsField inputs={draft.inputs} onChange={(inputs) => edit({ inputs })} />
      <StepsField inputs={draft.inputs} steps={draft.steps} onChange={(steps) => edit({ steps })} />
    </>
  );
}

export function CreateWorkflowDialog({ onClose }: { onClose: () => void }): ReactNode {
  const brain = useBrain().id;
  const [draft, setDraft] = useState(BLANK);
  async function create(): Promise<void> {
    const { id } = await change('workflow.create', { brain, ...draft }).catch(refuseByRow);
    go('workflows', id);
  }
  return (
    <FormDialog
      title="New Workflow"
      size="xl"
      submitLabel="Save draft"
      isEdited={draft !== BLANK}
      onSubmit={create}
      onClose={onClose}
    >
      <Fields draft={draft} edit={(patch) => setDraft({ ...draft, ...patch })} />
    </FormDialog>
  );
}

interface EditProps {
  workflow: WorkflowDetail;
  draft: Draft;
  onClose: () => void;
}

export function EditWorkflowDialog({ workflow, draft: saved, onClose }: EditProps): ReactNode {
  const target = { brain: useBrain().id, workflow: workflow.id };
  return (
    <EditorDialog
      title={`Edit the draft of ${workflow.name}`}
      size="xl"
      saved={saved}
      revision={workflow.revision}
      labels={LABELS}
      show={{ steps: describeSteps }}
      onSave={(draft, revision) =>
        change('workflow.update', { ...target, ...draft, revision }).catch(refuseByRow)
      }
      onClose={onClose}
    >
      {(draft, edit) => <Fields draft={draft} edit={edit} />}
    </EditorDialog>
  );
}

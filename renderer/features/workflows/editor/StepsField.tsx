import { ActionIcon, Button, Group } from '@mantine/core';
import { ArrowDown, ArrowUp, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Section } from '#renderer/ui/Detail.tsx';
import type { Step, WorkflowInput } from '#shared/contract/workflows.ts';
import { LIMITS } from '#shared/limits.ts';
import { StepFields } from './StepFields.tsx';
import { useRows } from './useRows.ts';

function unusedId(steps: Step[], number = steps.length + 1): string {
  const id = `step${number}`;
  return steps.some((step) => step.id === id) ? unusedId(steps, number + 1) : id;
}

interface Props {
  inputs: WorkflowInput[];
  steps: Step[];
  onChange: (steps: Step[]) => void;
}

export function StepsField({ inputs, steps, onChange }: Props): ReactNode {
  const rows = useRows(steps, onChange);
  const referencesAt = (position: number): string[] => [
    ...inputs.filter(({ name }) => name).map(({ name }) => `{{inputs.${name}}}`),
    ...steps
      .slice(0, position)
      .flatMap(({ id }) => [`{{steps.${id}.text}}`, `{{steps.${id}.data}}`]),
  ];
  const controlsAt = (position: number): ReactNode => (
    <Group gap={2} mb={2} wrap="nowrap">
      <ActionIcon
        aria-label="Move up"
        disabled={position === 0}
        onClick={() => rows.swap(position, position - 1)}
      >
        <ArrowUp size={14} />
      </ActionIcon>
      <ActionIcon
        aria-label="Move down"
        disabled={position === steps.length - 1}
        onClick={() => rows.swap(position, position + 1)}
      >
        <ArrowDown size={14} />
      </ActionIcon>
      <ActionIcon aria-label="Remove step" onClick={() => rows.remove(position)}>
        <Trash2 size={14} />
      </ActionIcon>
    </Group>
  );
  return (
    <Section
      title="Steps"
      description="Any text may hold {{inputs.NAME}}, {{steps.ID.text}} or {{steps.ID.data.PATH}}."
    >
      {steps.map((step, position) => (
        <fieldset
          key={rows.keyAt(position)}
          className="workflow-card"
          aria-label={`Step ${position + 1}`}
        >
          <StepFields
            position={position}
            step={step}
            references={referencesAt(position)}
            controls={controlsAt(position)}
            edit={(patch) => rows.edit(position, patch)}
          />
        </fieldset>
      ))}
      <Group>
        <Button
          variant="default"
          leftSection={<Plus size={14} />}
          disabled={steps.length >= LIMITS.stepsPerWorkflow}
          onClick={() => rows.add({ id: unusedId(steps), connection: '', tool: '', arguments: {} })}
        >
          Add step
        </Button>
      </Group>
    </Section>
  );
}

import { ActionIcon, Button, Group, NativeSelect, Stack, TextInput } from '@mantine/core';
import { ArrowDown, ArrowUp, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import type { Step, WorkflowInput } from '#shared/contract/workflows.ts';
import { LIMITS } from '#shared/limits.ts';
import { ArgumentsField } from './ArgumentsField.tsx';
import { useRows } from './useRows.ts';

/** What the step names stays among the choices, even once it is gone. */
function choices(
  names: string[] | undefined,
  current: string,
  prompt: string,
): { value: string; label: string }[] {
  const known = (names ?? []).map((name) => ({ value: name, label: name }));
  if (names?.includes(current)) return known;
  const label = current && names ? `${current} (missing)` : current;
  return [{ value: current, label: label || prompt }, ...known];
}

function unusedId(steps: Step[], number = steps.length + 1): string {
  const id = `step${number}`;
  return steps.some((step) => step.id === id) ? unusedId(steps, number + 1) : id;
}

interface StepProps {
  step: Step;
  references: string[];
  controls: ReactNode;
  edit: (patch: Partial<Step>) => void;
}

function StepFields({ step, references, controls, edit }: StepProps): ReactNode {
  const brain = useBrain().id;
  const { connection } = step;
  const connections = useRead('connection.list', { brain }).data?.connections.map(
    ({ name }) => name,
  );
  const cached = useRead(
    'connection.tools',
    connections?.includes(connection) ? { brain, connection } : null,
  );
  const tools = cached.data?.tools.filter(({ drift }) => drift !== 'added').map(({ tool }) => tool);
  const tool = tools?.find(({ name }) => name === step.tool);
  const needed = { required: true, withAsterisk: false, flex: 1 };
  return (
    <Stack>
      <Group gap="xs" align="flex-end" wrap="nowrap">
        <TextInput
          {...needed}
          label="Step id"
          value={step.id}
          onChange={(event) => edit({ id: event.target.value })}
        />
        <NativeSelect
          {...needed}
          label="Connection"
          data={choices(connections, connection, 'Choose one')}
          value={connection}
          onChange={(event) => edit({ connection: event.target.value })}
        />
        <NativeSelect
          {...needed}
          label="Tool"
          data={choices(
            tools?.map(({ name }) => name),
            step.tool,
            'Choose one',
          )}
          value={step.tool}
          onChange={(event) => edit({ tool: event.target.value, arguments: {} })}
        />
        {controls}
      </Group>
      {tool && (
        <ArgumentsField
          key={tool.name}
          schema={tool.inputSchema}
          references={references}
          value={step.arguments}
          onChange={(value) => edit({ arguments: value })}
        />
      )}
    </Stack>
  );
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

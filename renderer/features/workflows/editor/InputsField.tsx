import { ActionIcon, Box, Button, Group, NativeSelect, TextInput } from '@mantine/core';
import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Section } from '#renderer/ui/Detail.tsx';
import { SchemaForm } from '#renderer/ui/SchemaForm.tsx';
import { INPUT_TYPES, type WorkflowInput } from '#shared/contract/workflows.ts';
import { LIMITS } from '#shared/limits.ts';
import { useRows } from './useRows.ts';

interface Props {
  inputs: WorkflowInput[];
  onChange: (inputs: WorkflowInput[]) => void;
}

function defaultSchema({ type }: WorkflowInput): object {
  return type === 'boolean' ? { enum: [true, false] } : { type };
}

export function InputsField({ inputs, onChange }: Props): ReactNode {
  const rows = useRows(inputs, onChange);
  const addButton = (
    <Button
      variant="default"
      leftSection={<Plus size={14} />}
      disabled={inputs.length >= LIMITS.inputsPerWorkflow}
      onClick={() => rows.add({ name: '', type: 'string', description: '' })}
    >
      Add input
    </Button>
  );
  return (
    <Section
      title="Inputs"
      description="What each run is given. One with no default is required."
      actions={addButton}
    >
      {inputs.map((input, position) => (
        <Group
          key={rows.keyAt(position)}
          role="group"
          aria-label={`Input ${position + 1}`}
          gap="xs"
          align="flex-end"
          wrap="nowrap"
        >
          <TextInput
            label="Input name"
            required
            withAsterisk={false}
            flex={1}
            value={input.name}
            onChange={(event) => rows.edit(position, { name: event.target.value })}
          />
          <NativeSelect
            label="Type"
            data={INPUT_TYPES}
            value={input.type}
            onChange={(event) =>
              rows.edit(position, {
                type: event.target.value as WorkflowInput['type'],
                default: undefined,
              })
            }
          />
          <TextInput
            label="Hint"
            flex={1}
            value={input.description}
            onChange={(event) => rows.edit(position, { description: event.target.value })}
          />
          <Box key={input.type} flex={1}>
            <SchemaForm
              schema={{ properties: { Default: defaultSchema(input) } }}
              value={{ Default: input.default }}
              onChange={(value) => rows.edit(position, { default: value.Default })}
            />
          </Box>
          <ActionIcon
            mb={2}
            aria-label={`Remove input ${position + 1}`}
            onClick={() => rows.remove(position)}
          >
            <Trash2 size={14} />
          </ActionIcon>
        </Group>
      ))}
    </Section>
  );
}

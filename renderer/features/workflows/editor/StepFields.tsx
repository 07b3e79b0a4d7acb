import { Group, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import type { Step } from '#shared/contract/workflows.ts';
import { inNameOrder } from '#shared/name-order.ts';
import { ArgumentsField } from './ArgumentsField.tsx';

/** What the step names stays among the choices, even once it is gone. */
function choices(
  names: string[] | undefined,
  current: string,
  prompt: string,
): { value: string; label: string }[] {
  const known = inNameOrder(names ?? [], (name) => name).map((name) => ({
    value: name,
    label: name,
  }));
  if (names?.includes(current)) return known;
  const label = current && names ? `${current} (missing)` : current;
  return [{ value: current, label: label || prompt }, ...known];
}

interface Props {
  position: number;
  step: Step;
  references: string[];
  controls: ReactNode;
  edit: (patch: Partial<Step>) => void;
}

export function StepFields({ position, step, references, controls, edit }: Props): ReactNode {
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
        <Text fw={600} c="dimmed" mb={8} miw="1.25rem" aria-hidden>
          {position + 1}.
        </Text>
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
      {connections?.length === 0 && (
        <Text c="dimmed">This Brain has no connections yet. Add one under Connections first.</Text>
      )}
      {tools?.length === 0 && (
        <Text c="dimmed">No tools are known for it yet. Test it under Connections first.</Text>
      )}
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

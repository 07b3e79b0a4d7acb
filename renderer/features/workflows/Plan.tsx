import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { PublishedStep, Step, WorkflowInput } from '#shared/contract/workflows.ts';
import { StepName } from './StepName.tsx';

type ShownStep = Step & Partial<PublishedStep>;

function InputRow({ input }: { input: WorkflowInput }): ReactNode {
  const fallback =
    input.default === undefined ? 'required' : `${JSON.stringify(input.default)} by default`;
  return (
    <Property label={input.name}>
      <ServerText>{`${input.type}, ${fallback}`}</ServerText>
      <Text size="xs" c="dimmed">
        <ServerText>{input.description}</ServerText>
      </Text>
    </Property>
  );
}

function StepRow({ step, position }: { step: ShownStep; position: number }): ReactNode {
  return (
    <li>
      <Group gap="xs" align="baseline">
        <StepName step={step} position={position} />
        {step.needsApproval && <Status>Asks an admin</Status>}
        {step.obstacle && <Status tone="warning">Would fail</Status>}
      </Group>
      {Object.entries(step.arguments).map(([name, value]) => (
        <pre key={name} className="workflow-arguments">
          <ServerText>{`${name}: ${JSON.stringify(value)}`}</ServerText>
        </pre>
      ))}
      {step.obstacle && (
        <Text size="xs" mt={4}>
          <ServerText>{step.obstacle}</ServerText>
        </Text>
      )}
    </li>
  );
}

/** What a draft or a version takes, and what it does. */
export function Plan({
  inputs,
  steps,
}: {
  inputs: WorkflowInput[];
  steps: ShownStep[];
}): ReactNode {
  return (
    <>
      {inputs.length > 0 && (
        <Section title="Inputs">
          <Properties>
            {inputs.map((input, position) => (
              <InputRow key={position} input={input} />
            ))}
          </Properties>
        </Section>
      )}
      <Section title="Steps">
        {steps.length > 0 ? (
          <ol className="rows">
            {steps.map((step, position) => (
              <StepRow key={position} step={step} position={position} />
            ))}
          </ol>
        ) : (
          <Text c="dimmed">None yet. Add them with Edit.</Text>
        )}
      </Section>
    </>
  );
}

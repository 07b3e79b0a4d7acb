import { Button, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { Dialog, FormDialog } from '#renderer/ui/Dialog.tsx';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import { count } from '#renderer/ui/words.ts';
import type { Named } from '#shared/contract/fields.ts';
import type { Run, Version } from '#shared/contract/workflows.ts';
import type { JsonObject } from '#shared/manifest.ts';
import { InputValues } from './InputValues.tsx';
import { CancelRun, RunSteps, StateOf } from './Runs.tsx';

interface Props {
  workflow: Named;
  version: Version;
  onClose: () => void;
}

export function RunDialog({ workflow, version, onClose }: Props): ReactNode {
  const brain = useBrain().id;
  const [inputs, setInputs] = useState<JsonObject>({});
  const [ended, setEnded] = useState<Run | null>(null);
  const running = useAction(async () => {
    setEnded(
      await change('workflow.run', {
        brain,
        workflow: workflow.id,
        version: version.number,
        inputs,
      }),
    );
  });
  const title = `Run ${workflow.name}`;
  const asks = version.steps.some((step) => step.needsApproval);

  if (!ended && !running.pending) {
    return (
      <FormDialog
        title={title}
        size="lg"
        submitLabel="Start run"
        onSubmit={() => running.run().then(() => false)}
        onClose={onClose}
      >
        <Text c="dimmed">
          Version {version.number} takes {count(version.steps.length, 'step')}, and stops at the
          first that fails.
        </Text>
        <InputValues inputs={version.inputs} value={inputs} onChange={setInputs} />
        <ErrorNotice error={running.error} />
      </FormDialog>
    );
  }
  return (
    <Dialog title={title} size="lg" onClose={onClose}>
      <Stack>
        <Group gap="sm" role="status">
          <StateOf state={ended?.state ?? 'running'} />
          <Text c="dimmed">
            {ended ? 'The history does not keep these results.' : 'It goes on if you close this.'}
            {!ended && asks && ' A step will wait for an admin under Approvals.'}
          </Text>
        </Group>
        {ended && <RunSteps steps={ended.steps} />}
        <Group justify="flex-end" gap="xs">
          {!ended && <CancelRun workflow={workflow.id} />}
          <Button onClick={onClose}>Done</Button>
        </Group>
      </Stack>
    </Dialog>
  );
}

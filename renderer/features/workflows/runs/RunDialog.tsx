import { Button, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { isRefusal } from '#renderer/app/client.ts';
import { change } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { Dialog, FormDialog } from '#renderer/ui/Dialog.tsx';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import type { Named } from '#shared/contract/fields.ts';
import type { Run, Version } from '#shared/contract/workflows.ts';
import type { JsonObject } from '#shared/manifest.ts';
import { count } from '#shared/words.ts';
import { refuseByRow } from '../problems.ts';
import { declaredOnly, InputValues } from './InputValues.tsx';
import { RunProgress } from './RunProgress.tsx';
import { CancelRun } from './Runs.tsx';
import { RunSteps, StateOf } from './RunSteps.tsx';

interface Props {
  workflow: Named;
  version: Version;
  onClose: () => void;
}

/** Steps before the one that fails would still act, so it is worth knowing first. */
function Outlook({ version: { steps } }: Pick<Props, 'version'>): ReactNode {
  const position = steps.findIndex(({ obstacle }) => obstacle);
  const obstacle = steps[position]?.obstacle;
  if (!obstacle) return null;
  return (
    <Notice tone="warning" title={`Step ${position + 1} would fail`}>
      <ServerText>{obstacle}</ServerText>
    </Notice>
  );
}

export function RunDialog({ workflow, version, onClose }: Props): ReactNode {
  const brain = useBrain().id;
  const [inputs, setInputs] = useState<JsonObject>({});
  const [ended, setEnded] = useState<Run | null>(null);
  const running = useAction(async () => {
    const request = {
      brain,
      workflow: workflow.id,
      version: version.number,
      inputs: declaredOnly(version.inputs, inputs),
    };
    setEnded(await change('workflow.run', request).catch(refuseByRow));
  });
  const title = `Run ${workflow.name}`;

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
        <Outlook version={version} />
        <InputValues inputs={version.inputs} value={inputs} onChange={setInputs} />
        <ErrorNotice error={running.error} />
        {isRefusal(running.error, 'unreachable') && (
          <Notice tone="warning" title="Some steps may have run">
            Look under “Schedule and runs” before you start it again.
          </Notice>
        )}
      </FormDialog>
    );
  }
  return (
    <Dialog title={title} size="lg" onClose={onClose}>
      <Stack>
        <Group gap="sm" role="status">
          <StateOf state={ended?.state ?? 'running'} />
          <Text c="dimmed">
            {ended
              ? 'The history does not keep these results.'
              : 'It goes on if you close this, but its results are shown only here.'}
          </Text>
        </Group>
        {ended ? <RunSteps steps={ended.steps} /> : <RunProgress workflow={workflow} />}
        <Group justify="flex-end" gap="xs">
          {!ended && <CancelRun workflow={workflow.id} />}
          <Button variant={ended ? 'filled' : 'default'} onClick={onClose}>
            Done
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}

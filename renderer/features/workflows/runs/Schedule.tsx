import { Button, Text, TextInput } from '@mantine/core';
import { type ReactNode, useId, useState } from 'react';
import { change, useChange, useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { Suggestions } from '#renderer/ui/Suggestions.tsx';
import type { WorkflowDetail } from '#shared/contract/workflows.ts';
import { refuseByRow } from '../problems.ts';
import { InputValues } from './InputValues.tsx';

interface Props {
  workflow: WorkflowDetail;
}

function ScheduleDialog({ workflow, onClose }: Props & { onClose: () => void }): ReactNode {
  const target = { brain: useBrain().id, workflow: workflow.id };
  const declared = useRead('workflow.get', target).data?.published?.inputs;
  const zones = useId();
  const saved = workflow.schedule;
  const [cron, setCron] = useState(saved?.cron ?? '0 9 * * MON-FRI');
  const [timeZone, setTimeZone] = useState(
    saved?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
  );
  const [values, setValues] = useState(saved?.inputs ?? {});

  function save(): Promise<unknown> {
    // An input of an earlier version has no field in which to clear it.
    const kept = Object.entries(values).filter(([key]) =>
      declared?.some(({ name }) => name === key),
    );
    const schedule = { cron, timeZone, inputs: Object.fromEntries(kept) };
    return change('workflow.schedule', { ...target, schedule }).catch(refuseByRow);
  }
  return (
    <FormDialog
      title={`Schedule ${workflow.name}`}
      submitLabel="Save"
      disabled={!declared}
      onSubmit={save}
      onClose={onClose}
    >
      <TextInput
        label="When"
        description="In cron: minute, hour, day, month and weekday. Or @hourly, @daily, @weekly."
        data-autofocus
        value={cron}
        onChange={(event) => setCron(event.target.value)}
      />
      <TextInput
        label="Time zone"
        list={zones}
        value={timeZone}
        onChange={(event) => setTimeZone(event.target.value)}
      />
      <Suggestions id={zones} names={Intl.supportedValuesOf('timeZone')} />
      <InputValues inputs={declared ?? []} value={values} onChange={setValues} />
    </FormDialog>
  );
}

export function ScheduleSection({ workflow }: Props): ReactNode {
  const brain = useBrain();
  const [isEditing, setEditing] = useState(false);
  const removal = useChange('workflow.schedule');
  const { schedule } = workflow;
  const actions = !brain.archived && (
    <>
      {schedule && (
        <Button
          variant="default"
          onClick={() =>
            void removal.run({ brain: brain.id, workflow: workflow.id, schedule: null })
          }
        >
          Remove schedule
        </Button>
      )}
      <Button variant="default" onClick={() => setEditing(true)}>
        {schedule ? 'Change' : 'Add schedule'}
      </Button>
    </>
  );
  return (
    <Section
      title="Schedule"
      description="Runs the latest version while Brain Catalogue is running. Missed times are not made up."
      actions={actions}
    >
      <ErrorNotice error={removal.error} />
      {schedule && (
        <Properties>
          <Property label="When">
            <code>{schedule.cron}</code> in {schedule.timeZone}
          </Property>
          <Property label="Next">
            {schedule.next.map((at) => (
              <Text key={at}>
                {new Date(at).toLocaleString(undefined, {
                  dateStyle: 'full',
                  timeStyle: 'short',
                  timeZone: schedule.timeZone,
                })}
              </Text>
            ))}
          </Property>
        </Properties>
      )}
      {isEditing && <ScheduleDialog workflow={workflow} onClose={() => setEditing(false)} />}
    </Section>
  );
}

import { Button, Text, TextInput } from '@mantine/core';
import { type ReactNode, useId, useState } from 'react';
import { change, useChange, useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { EditorDialog } from '#renderer/ui/Editor.tsx';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { Suggestions } from '#renderer/ui/Suggestions.tsx';
import type { WorkflowDetail } from '#shared/contract/workflows.ts';
import { refuseByRow } from '../problems.ts';
import { declaredOnly, InputValues } from './InputValues.tsx';

interface Props {
  workflow: WorkflowDetail;
}

function ScheduleDialog({ workflow, onClose }: Props & { onClose: () => void }): ReactNode {
  const target = { brain: useBrain().id, workflow: workflow.id };
  const declared = useRead('workflow.get', target).lastData?.published?.inputs;
  const zones = useId();
  const {
    cron = '0 9 * * MON-FRI',
    timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone,
    inputs = {},
  } = workflow.schedule ?? {};
  if (!declared) return null;
  return (
    <EditorDialog
      title={`Schedule ${workflow.name}`}
      saved={{ cron, timeZone, inputs }}
      revision={workflow.revision}
      labels={{ cron: 'When', timeZone: 'Time zone', inputs: 'Inputs' }}
      onSave={(draft, revision) => {
        const schedule = { ...draft, inputs: declaredOnly(declared, draft.inputs) };
        return change('workflow.schedule', { ...target, revision, schedule }).catch(refuseByRow);
      }}
      onClose={onClose}
    >
      {(draft, edit) => (
        <>
          <TextInput
            label="When"
            description="In cron: minute, hour, day, month and weekday. Or @hourly, @daily, @weekly."
            data-autofocus
            value={draft.cron}
            onChange={(event) => edit({ cron: event.target.value })}
          />
          <TextInput
            label="Time zone"
            list={zones}
            value={draft.timeZone}
            onChange={(event) => edit({ timeZone: event.target.value })}
          />
          <Suggestions id={zones} names={Intl.supportedValuesOf('timeZone')} />
          <InputValues
            inputs={declared}
            value={draft.inputs}
            onChange={(next) => edit({ inputs: next })}
          />
        </>
      )}
    </EditorDialog>
  );
}

export function ScheduleSection({ workflow }: Props): ReactNode {
  const brain = useBrain();
  const [isEditing, setEditing] = useState(false);
  const removal = useChange('workflow.schedule');
  const { schedule, revision } = workflow;
  const actions = !brain.archived && (
    <>
      {schedule && (
        <Button
          variant="default"
          onClick={() =>
            void removal.run({ brain: brain.id, workflow: workflow.id, revision, schedule: null })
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

import { NativeSelect, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { Suggestions } from '#renderer/ui/Suggestions.tsx';
import type { FilterState } from '#renderer/ui/useFilters.ts';
import { type CallSelection, DECISIONS, OUTCOMES } from '#shared/contract/activity.ts';
import { DECISION_NAMES, OUTCOME_LABELS } from './labels.ts';

export const NO_FILTERS = {
  tool: '',
  connection: '',
  person: '',
  device: '',
  decision: '',
  outcome: '',
  from: '',
  to: '',
};
type Values = typeof NO_FILTERS;

const ANY = { value: '', label: 'Any' };
const LATEST = '9998-12-31T00:00';

function instantOf(local: string): string | undefined {
  const time = new Date(local);
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}

export function selectionOf(values: Values): CallSelection {
  return {
    tool: values.tool.trim() || undefined,
    connection: values.connection.trim() || undefined,
    person: values.person.trim() || undefined,
    device: values.device.trim() || undefined,
    decision: DECISIONS.find((decision) => decision === values.decision),
    outcome: OUTCOMES.find((outcome) => outcome === values.outcome),
    since: instantOf(values.from),
    until: instantOf(values.to),
  };
}

export function Filters({ filters: { field } }: { filters: FilterState<Values> }): ReactNode {
  const { isAdmin } = useViewer();
  const brain = useBrain().id;
  const connections = useRead('connection.list', { brain }).data?.connections ?? [];
  const members = useRead('member.list', isAdmin ? { brain } : null).data?.members ?? [];
  const decisions = DECISIONS.map((value) => ({ value, label: DECISION_NAMES[value] }));
  const outcomes = OUTCOMES.map((value) => ({ value, label: OUTCOME_LABELS[value].name }));
  return (
    <div className="activity-filters" role="search" aria-label="Filter calls">
      <TextInput label="Tool" placeholder="Part of a name" {...field('tool')} />
      <TextInput label="Connection" placeholder="Any" list="connections" {...field('connection')} />
      <TextInput
        label="Person"
        placeholder={isAdmin ? 'Any' : 'Only you'}
        list="people"
        disabled={!isAdmin}
        {...field('person')}
      />
      <TextInput label="Device" placeholder="Part of a name" {...field('device')} />
      <NativeSelect label="Decision" data={[ANY, ...decisions]} {...field('decision')} />
      <NativeSelect label="Outcome" data={[ANY, ...outcomes]} {...field('outcome')} />
      <TextInput label="From" type="datetime-local" max={LATEST} {...field('from')} />
      <TextInput label="To" type="datetime-local" max={LATEST} {...field('to')} />
      <Suggestions id="connections" names={connections.map(({ name }) => name)} />
      <Suggestions id="people" names={members.map(({ username }) => username)} />
    </div>
  );
}

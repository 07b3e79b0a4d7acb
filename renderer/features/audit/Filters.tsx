import { NativeSelect, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { Suggestions } from '#renderer/ui/Suggestions.tsx';
import type { FilterState } from '#renderer/ui/useFilters.ts';
import { type AuditSelection, WAYS_IN } from '#shared/contract/audit.ts';

export const NO_FILTERS = { text: '', actor: '', action: '', via: '', from: '', to: '' };
type Values = typeof NO_FILTERS;

export const WAY_NAMES: Record<string, string> = {
  window: 'Desktop app',
  browser: 'Browser',
  cli: 'CLI',
  device: 'Device',
  service: 'Service',
};

/** By the first part of an action's name. */
const TOPICS = {
  account: 'Accounts',
  activity: 'Activity limits',
  agent: 'Agents',
  approval: 'Approvals',
  backup: 'Backups',
  brain: 'Brain',
  registry: 'Community search',
  connection: 'Connections',
  definition: 'Connectors',
  operation: 'Device use',
  device: 'Devices',
  environment: 'Environments',
  grant: 'Grants',
  host: 'Hosts',
  invitation: 'Invitations',
  member: 'Members',
  oauth: 'OAuth',
  calls: 'Pausing calls',
  policy: 'Policy',
  session: 'Sign-ins',
  oidc: 'Single sign-on',
  profile: 'Tool groups',
  vault: 'Vault',
  workflow: 'Workflows',
};
const ANY = { value: '', label: 'Any' };

/** Local midnight, so many days after a date. */
function midnight(date: string, daysLater: number): string | undefined {
  const time = new Date(`${date}T00:00`);
  time.setDate(time.getDate() + daysLater);
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}

export function selectionOf({ text, actor, action, via, from, to }: Values): AuditSelection {
  return {
    text: text.trim() || undefined,
    actor: actor.trim() || undefined,
    action: action || undefined,
    via: WAYS_IN.find((way) => way === via),
    since: midnight(from, 0),
    until: midnight(to, 1),
  };
}

export function Filters({ filters: { field } }: { filters: FilterState<Values> }): ReactNode {
  const { brain } = useViewer();
  const members = useRead('member.list', brain && { brain: brain.id }).data?.members ?? [];
  const ways = WAYS_IN.map((value) => ({ value, label: WAY_NAMES[value] ?? value }));
  const topics = Object.entries(TOPICS).map(([value, label]) => ({ value, label }));
  return (
    <>
      <TextInput label="Search" placeholder="Any text" {...field('text')} />
      <TextInput label="Who" placeholder="Username" list="people" {...field('actor')} />
      <NativeSelect label="About" data={[ANY, ...topics]} {...field('action')} />
      <NativeSelect label="Way in" data={[ANY, ...ways]} {...field('via')} />
      <TextInput label="From" type="date" max="9998-12-31" {...field('from')} />
      <TextInput label="To" type="date" max="9998-12-31" {...field('to')} />
      <Suggestions id="people" names={members.map(({ username }) => username)} />
    </>
  );
}

import { NativeSelect, TextInput } from '@mantine/core';
import type { ChangeEvent, ReactNode } from 'react';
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

interface Field {
  value: string;
  onChange: (event: ChangeEvent<HTMLInputElement | HTMLSelectElement>) => void;
}

interface Props {
  values: Values;
  onChange: (values: Values) => void;
}

export function Filters({ values, onChange }: Props): ReactNode {
  const field = (name: keyof Values): Field => ({
    value: values[name],
    onChange: ({ target }) => onChange({ ...values, [name]: target.value }),
  });
  const ways = WAYS_IN.map((value) => ({ value, label: WAY_NAMES[value] ?? value }));
  const topics = Object.entries(TOPICS).map(([value, label]) => ({ value, label }));
  return (
    <>
      <TextInput label="Search" placeholder="Any text" {...field('text')} />
      <TextInput label="Who" placeholder="Username" {...field('actor')} />
      <NativeSelect label="About" data={[ANY, ...topics]} {...field('action')} />
      <NativeSelect label="Way in" data={[ANY, ...ways]} {...field('via')} />
      <TextInput label="From" type="date" max="9998-12-31" {...field('from')} />
      <TextInput label="To" type="date" max="9998-12-31" {...field('to')} />
    </>
  );
}

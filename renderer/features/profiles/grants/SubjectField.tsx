import { Autocomplete, NativeSelect, SegmentedControl } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import type { Subject } from '#shared/contract/grants.ts';

const KINDS: { value: Subject['kind']; label: string }[] = [
  { value: 'user', label: 'A person' },
  { value: 'group', label: 'A group' },
  { value: 'everyone', label: 'All members' },
  { value: 'workflow', label: 'A Workflow' },
];

function blank(kind: Subject['kind']): Subject {
  if (kind === 'everyone') return { kind };
  return kind === 'workflow' ? { kind, name: '', version: 1 } : { kind, name: '' };
}

interface Props {
  profileId: string;
  value: Subject;
  onChange: (subject: Subject) => void;
}

export function SubjectField({ profileId, value, onChange }: Props): ReactNode {
  const brain = useBrain().id;
  const { data, error } = useRead('member.list', { brain });
  const groups = useRead(
    'oidc.groups',
    value.kind === 'group' ? { brain, profile: profileId } : null,
  );
  const workflows = useRead('workflow.list', value.kind === 'workflow' ? { brain } : null);
  const versions = (workflows.data?.workflows ?? []).flatMap(({ name, version }) =>
    version === null
      ? []
      : { value: `${version} ${name}`, label: `${name} v${version}`, name, version },
  );

  function chooseVersion(chosen: string): void {
    const { name = '', version = 1 } = versions.find((one) => one.value === chosen) ?? {};
    onChange({ kind: 'workflow', name, version });
  }

  const usernames = (data?.members ?? []).map(({ username }) => username);
  return (
    <>
      <SegmentedControl
        aria-label="Grant to"
        data={KINDS}
        value={value.kind}
        onChange={(kind) => onChange(blank(kind))}
      />
      {value.kind === 'user' && (
        <NativeSelect
          label="Member"
          required
          withAsterisk={false}
          data-autofocus
          error={error?.message}
          data={[{ value: '', label: 'Choose a member' }, ...usernames]}
          value={value.name}
          onChange={(event) => onChange({ kind: 'user', name: event.target.value })}
        />
      )}
      {value.kind === 'group' && (
        <Autocomplete
          label="Group name"
          data={groups.data?.groups}
          limit={50}
          description="Exactly as your sign-in provider spells it."
          required
          withAsterisk={false}
          value={value.name}
          onChange={(name) => onChange({ kind: 'group', name })}
        />
      )}
      {value.kind === 'workflow' && (
        <NativeSelect
          label="Workflow version"
          description="The grant is for this version alone. A later one needs its own."
          required
          withAsterisk={false}
          error={workflows.error?.message}
          data={[
            { value: '', label: 'Choose a published Workflow' },
            ...versions.map((one) => ({ value: one.value, label: one.label })),
          ]}
          value={value.name && `${value.version} ${value.name}`}
          onChange={(event) => chooseVersion(event.target.value)}
        />
      )}
    </>
  );
}

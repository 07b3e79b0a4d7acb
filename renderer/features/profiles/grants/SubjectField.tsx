import { NativeSelect, SegmentedControl, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import type { Subject } from '#shared/contract/grants.ts';

const KINDS: { value: Subject['kind']; label: string }[] = [
  { value: 'user', label: 'A person' },
  { value: 'group', label: 'A group' },
  { value: 'everyone', label: 'All members' },
];

interface Props {
  value: Subject;
  onChange: (subject: Subject) => void;
}

export function SubjectField({ value, onChange }: Props): ReactNode {
  const { data, error } = useRead('member.list', { brain: useBrain().id });
  const usernames = data?.members.map(({ username }) => username) ?? [];
  return (
    <>
      <SegmentedControl
        aria-label="Grant to"
        data={KINDS}
        value={value.kind}
        onChange={(kind) => onChange(kind === 'everyone' ? { kind } : { kind, name: '' })}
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
        <TextInput
          label="Group name"
          description="Exactly as your sign-in provider spells it."
          required
          withAsterisk={false}
          value={value.name}
          onChange={(event) => onChange({ kind: 'group', name: event.target.value })}
        />
      )}
    </>
  );
}

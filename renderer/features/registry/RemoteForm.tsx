import {
  Button,
  Checkbox,
  Group,
  NativeSelect,
  PasswordInput,
  Stack,
  Text,
  TextInput,
} from '@mantine/core';
import { type ChangeEvent, type ReactNode, type SyntheticEvent, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import type { CommunityServer, EntryField } from '#shared/contract/registry.ts';
import { AddError } from '../connections/lanes/AddError.tsx';
import { Encrypted } from '../connections/lanes/Encrypted.tsx';
import type { LaneProps } from '../connections/lanes/lane.ts';
import { useAddServer } from '../connections/lanes/useAddServer.ts';

interface FieldProps {
  field: EntryField;
  value: string | undefined;
  /** Signing in may stand in for a key. */
  oauth: boolean;
  onChange: (value: string) => void;
}

function Field({ field, value = field.default, oauth, onChange }: FieldProps): ReactNode {
  const required = field.required && !(oauth && field.secret);
  const shared = {
    label: required ? field.key : `${field.key} (optional)`,
    description: field.hint,
    required,
    withAsterisk: false,
    autoComplete: 'off',
    value,
    onChange: (event: ChangeEvent<{ value: string }>) => onChange(event.target.value),
  };
  if (field.secret) return <PasswordInput {...shared} />;
  if (field.choices.length === 0) return <TextInput {...shared} />;
  return <NativeSelect {...shared} data={[...new Set([field.default, ...field.choices])]} />;
}

interface Props extends LaneProps {
  server: CommunityServer;
  way: number;
  fields: EntryField[];
  back: ReactNode;
}

export function RemoteForm({ server, way, fields, back, ...lane }: Props): ReactNode {
  const [values, setValues] = useState(new Map<string, string>());
  const [oauth, setOauth] = useState(false);
  const adding = useAddServer(lane);
  const hasSecrets = fields.some(({ secret }) => secret);

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (adding.pending) return;
    const entry = { server: server.name, fingerprint: server.fingerprint, way };
    const input = { ...lane.scope, ...entry, values: Object.fromEntries(values), oauth };
    void adding.run({ add: () => change('registry.install', input), oauth });
  }

  return (
    <form onSubmit={submit}>
      <Stack>
        {fields.map((field) => (
          <Field
            key={field.key}
            {...{ field, oauth }}
            value={values.get(field.key)}
            onChange={(value) => setValues(new Map(values).set(field.key, value))}
          />
        ))}
        {hasSecrets && <Encrypted />}
        <Checkbox
          label="Sign in with OAuth"
          description="The registry does not say which servers need it. If this one asks, you can also sign in afterwards."
          checked={oauth}
          onChange={(event) => setOauth(event.target.checked)}
        />
        <Stack className="sticky-actions" gap="xs">
          <AddError
            error={adding.error}
            needsVault={oauth || hasSecrets}
            onUnlocked={adding.reset}
          />
          <Group gap="xs">
            <Text size="xs" c="dimmed" flex={1}>
              Adding it approves the tools that it first lists.
            </Text>
            {back}
            <Button type="submit" loading={adding.pending}>
              Add server
            </Button>
          </Group>
        </Stack>
      </Stack>
    </form>
  );
}

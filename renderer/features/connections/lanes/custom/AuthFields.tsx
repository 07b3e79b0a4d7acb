import {
  ActionIcon,
  Button,
  Group,
  Input,
  PasswordInput,
  SegmentedControl,
  Stack,
  Text,
  TextInput,
} from '@mantine/core';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { fieldError } from '#renderer/ui/Notice.tsx';
import { MOST_HEADERS, type ServerAuth } from '#shared/contract/lanes.ts';
import { Encrypted } from '../Encrypted.tsx';

type Header = Extract<ServerAuth, { kind: 'headers' }>['headers'][number];

const KINDS: { value: ServerAuth['kind']; label: string }[] = [
  { value: 'none', label: 'None' },
  { value: 'bearer', label: 'Bearer' },
  { value: 'headers', label: 'Headers' },
  { value: 'oauth', label: 'OAuth' },
];

const BLANK_HEADER: Header = { name: '', value: '' };

export function blankAuth(kind: ServerAuth['kind']): ServerAuth {
  if (kind === 'bearer') return { kind, token: '' };
  return kind === 'headers' ? { kind, headers: [BLANK_HEADER] } : { kind };
}

interface Props<Value> {
  value: Value;
  error: Error | null;
  onChange: (value: Value) => void;
}

function HeaderRows({ value: headers, error, onChange }: Props<Header[]>): ReactNode {
  return (
    <Stack gap="xs" align="flex-start">
      {headers.map((header, index) => {
        const edit = (patch: Partial<Header>): void =>
          onChange(headers.with(index, { ...header, ...patch }));
        return (
          <Group key={index} gap="xs" w="100%" align="flex-start" wrap="nowrap">
            <TextInput
              aria-label={`Name of header ${index + 1}`}
              placeholder="X-Api-Key"
              flex={1}
              spellCheck={false}
              value={header.name}
              error={fieldError(error, `auth.headers[${index}].name`)}
              onChange={(event) => edit({ name: event.target.value })}
            />
            <PasswordInput
              aria-label={`Value of header ${index + 1}`}
              placeholder="Value"
              flex={2}
              autoComplete="off"
              value={header.value}
              error={fieldError(error, `auth.headers[${index}].value`)}
              onChange={(event) => edit({ value: event.target.value })}
            />
            <ActionIcon
              variant="default"
              size="input-sm"
              aria-label={`Remove header ${index + 1}`}
              disabled={headers.length === 1}
              onClick={() => onChange(headers.toSpliced(index, 1))}
            >
              <X size={14} />
            </ActionIcon>
          </Group>
        );
      })}
      <Button
        variant="default"
        leftSection={<Plus size={14} />}
        disabled={headers.length === MOST_HEADERS}
        onClick={() => onChange([...headers, BLANK_HEADER])}
      >
        Add header
      </Button>
    </Stack>
  );
}

export function AuthFields({ value: auth, error, onChange }: Props<ServerAuth>): ReactNode {
  return (
    <Stack gap="xs">
      <div>
        <Input.Label labelElement="div" display="block">
          Authentication
        </Input.Label>
        <SegmentedControl
          aria-label="Authentication"
          size="xs"
          data={KINDS}
          value={auth.kind}
          onChange={(kind) => onChange(blankAuth(kind))}
        />
      </div>
      {auth.kind === 'bearer' && (
        <PasswordInput
          aria-label="Bearer token"
          placeholder="Token"
          autoComplete="off"
          value={auth.token}
          error={fieldError(error, 'auth.token')}
          onChange={(event) => onChange({ ...auth, token: event.target.value })}
        />
      )}
      {auth.kind === 'headers' && (
        <HeaderRows
          value={auth.headers}
          error={error}
          onChange={(headers) => onChange({ ...auth, headers })}
        />
      )}
      {(auth.kind === 'bearer' || auth.kind === 'headers') && <Encrypted />}
      {auth.kind === 'oauth' && (
        <Text size="xs" c="dimmed">
          You sign in with your browser. The tools that the server lists then are approved.
        </Text>
      )}
    </Stack>
  );
}

import {
  ActionIcon,
  Autocomplete,
  Button,
  Group,
  Input,
  NativeSelect,
  Stack,
  Switch,
} from '@mantine/core';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { NumberField } from '#renderer/ui/NumberField.tsx';
import {
  APPROVAL_MODES,
  type ApprovalMode,
  type CallPolicy,
} from '#shared/contract/connections.ts';
import { CALL_TIMEOUT_SECONDS } from '#shared/contract/health.ts';

export const APPROVAL_LABELS: Record<ApprovalMode, string> = {
  never: 'Never ask',
  session: 'Ask once per session',
  always: 'Always ask',
};

const OPTIONS = APPROVAL_MODES.map((value) => ({ value, label: APPROVAL_LABELS[value] }));
const MOST_SUGGESTIONS = 50;

interface Props {
  cached: string[];
  draft: CallPolicy;
  edit: (patch: Partial<CallPolicy>) => void;
}

function Overrides({ cached, draft, edit }: Props): ReactNode {
  const { overrides } = draft;
  const free = cached.filter((name) => !overrides.some(({ tool }) => tool === name));
  const mode = draft.default === 'always' ? 'never' : 'always';
  return (
    <Stack gap="xs" role="group" aria-label="Overrides">
      <Input.Label labelElement="div">Tools with a rule of their own</Input.Label>
      {overrides.map((override, index) => {
        const replace = (patch: Partial<typeof override>): void =>
          edit({ overrides: overrides.with(index, { ...override, ...patch }) });
        return (
          <Group key={index} gap="xs" wrap="nowrap">
            <Autocomplete
              flex={1}
              aria-label={`Tool ${index + 1}`}
              placeholder="Tool name"
              required
              spellCheck={false}
              data={free}
              limit={MOST_SUGGESTIONS}
              value={override.tool}
              onChange={(tool) => replace({ tool })}
            />
            <NativeSelect
              aria-label={`Rule ${index + 1}`}
              data={OPTIONS}
              value={override.mode}
              onChange={(event) => replace({ mode: event.target.value as ApprovalMode })}
            />
            <ActionIcon
              variant="default"
              aria-label={`Remove override ${index + 1}`}
              onClick={() => edit({ overrides: overrides.toSpliced(index, 1) })}
            >
              <X size={14} />
            </ActionIcon>
          </Group>
        );
      })}
      <div>
        <Button
          variant="default"
          leftSection={<Plus size={14} />}
          onClick={() => edit({ overrides: [...overrides, { tool: '', mode }] })}
        >
          Add override
        </Button>
      </div>
    </Stack>
  );
}

export function PolicyFields(props: Props): ReactNode {
  const { draft, edit } = props;
  return (
    <>
      <NativeSelect
        label="Before a call"
        description="A session lasts as long as one host stays connected."
        data-autofocus
        data={OPTIONS}
        value={draft.default}
        onChange={(event) => edit({ default: event.target.value as ApprovalMode })}
      />
      <Overrides {...props} />
      <NumberField
        label="Call timeout, in seconds"
        required
        description={`From ${CALL_TIMEOUT_SECONDS.least} to ${CALL_TIMEOUT_SECONDS.most.toLocaleString('en')}.`}
        value={draft.timeoutSeconds}
        onChange={(value) => edit({ timeoutSeconds: value as number })}
      />
      <Switch
        label="Log arguments and results"
        description="They may hold private data. When off, the call log keeps only facts about each call."
        checked={draft.logPayloads}
        onChange={(event) => edit({ logPayloads: event.target.checked })}
      />
    </>
  );
}

import { Button, Checkbox, Stack, Text } from '@mantine/core';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { isRefusal } from '#renderer/app/client.ts';
import { Notice } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { toastError } from '#renderer/ui/toast.ts';
import { useAction } from '#renderer/ui/useAction.ts';
import type { ImportPreview, PlannedServer } from '#shared/contract/host-import.ts';
import { count } from '#shared/words.ts';
import { AddError } from '../../connections/lanes/AddError.tsx';
import { PlannedRow } from './PlannedRow.tsx';
import { StepActions } from './StepActions.tsx';
import type { Choice } from './useImport.ts';

interface Props {
  preview: ImportPreview;
  onBack: () => void;
  /** Makes the preview again. */
  onOutdated: () => Promise<void>;
  onConfirm: (choices: Choice[]) => Promise<void>;
}

function LeftOut({ preview: { skipped, unreadable } }: { preview: ImportPreview }): ReactNode {
  const lines = [
    ...unreadable.map(({ label, reason }) => `${label}: ${reason}`),
    ...skipped.map(({ entry, label, reason }) => `${entry} (${label}): ${reason}`),
  ];
  if (lines.length === 0) return null;
  return (
    <Notice tone="warning" title="Left out">
      <ul>
        {lines.map((line, index) => (
          <li key={index}>
            <ServerText>{line}</ServerText>
          </li>
        ))}
      </ul>
    </Notice>
  );
}

function hasSecrets({ secrets, blanks }: PlannedServer): boolean {
  return secrets.length > 0 || blanks.some(({ secret }) => secret);
}

export function ReviewStep({ preview, onBack, onOutdated, onConfirm }: Props): ReactNode {
  // By id, so that what was typed for one server never goes to a changed one.
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const [values, setValues] = useState<Record<string, Record<string, string>>>({});
  const chosen = preview.servers.filter(({ id, disabled }) => ticks[id] ?? !disabled);
  const isAllChosen = chosen.length === preview.servers.length;
  const added = chosen.filter(({ imported }) => !imported);
  const confirm = useAction(async () => {
    try {
      await onConfirm(chosen.map(({ id }) => ({ id, values: values[id] ?? {} })));
    } catch (error) {
      if (isRefusal(error, 'stale')) await onOutdated();
      throw error;
    }
  });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (!confirm.pending) void confirm.run();
  }

  function tickAll(isTicked: boolean): void {
    setTicks(Object.fromEntries(preview.servers.map(({ id }) => [id, isTicked])));
  }

  function reviewAgain(): void {
    confirm.reset();
    onOutdated().catch(toastError);
  }

  return (
    <Stack component="form" onSubmit={submit}>
      <Text c="dimmed">
        {preview.servers.length > 0
          ? 'Nothing has run yet. Importing starts or contacts each ticked server, as shown, and approves the tools that it lists.'
          : 'There is no server here that can be imported.'}
      </Text>
      <LeftOut preview={preview} />
      {preview.servers.length > 1 && (
        <Checkbox
          ml={13}
          label={`All ${count(preview.servers.length, 'server')}`}
          checked={isAllChosen}
          indeterminate={!isAllChosen && chosen.length > 0}
          onChange={() => tickAll(!isAllChosen)}
        />
      )}
      {preview.servers.length > 0 && (
        <ul className="rows import-rows" aria-label="Servers">
          {preview.servers.map((server) => (
            <PlannedRow
              key={server.id}
              server={server}
              isChosen={chosen.includes(server)}
              values={values[server.id] ?? {}}
              onChoose={(isChosen) => setTicks({ ...ticks, [server.id]: isChosen })}
              onValues={(typed) => setValues({ ...values, [server.id]: typed })}
            />
          ))}
        </ul>
      )}
      <StepActions
        notice={
          <AddError
            error={confirm.error}
            needsVault={chosen.some(hasSecrets)}
            onUnlocked={reviewAgain}
          />
        }
      >
        <Button variant="default" onClick={onBack}>
          Back
        </Button>
        <Button type="submit" disabled={chosen.length === 0} loading={confirm.pending}>
          {added.length > 0 ? `Import ${count(added.length, 'server')}` : 'Continue'}
        </Button>
      </StepActions>
    </Stack>
  );
}

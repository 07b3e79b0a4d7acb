import { Button, Checkbox, Group, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useId, useState } from 'react';
import { isRefusal } from '#renderer/app/client.ts';
import { call, change } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { Dialog, FormDialog } from '#renderer/ui/Dialog.tsx';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import type { PickedFile } from '#shared/bridge.ts';
import type { ApplyReport } from '#shared/contract/brain-file.ts';
import { count } from '#shared/words.ts';
import { ApplyReview, SecretsNeeded } from './ApplyReview.tsx';

function Applied({ report, onClose }: { report: ApplyReport; onClose: () => void }): ReactNode {
  return (
    <Dialog title="File applied" onClose={onClose}>
      <Stack>
        <Text>Made {count(report.changes.length, 'change')}.</Text>
        <SecretsNeeded report={report} />
        <Group justify="flex-end">
          <Button data-autofocus onClick={onClose}>
            Done
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}

export function ApplyDialog({
  file,
  onClose,
}: {
  file: PickedFile;
  onClose: () => void;
}): ReactNode {
  const brain = useBrain();
  const [prune, setPrune] = useState(false);
  const [confirmedDigest, setConfirmedDigest] = useState<string | null>(null);
  const [applied, setApplied] = useState<ApplyReport | null>(null);
  const input = { brain: brain.id, text: file.text, prune };
  const rehearsal = useQuery({
    queryKey: ['brain.apply', useId(), prune],
    queryFn: () => call('brain.apply', { ...input, dryRun: true }),
    enabled: !applied,
    gcTime: 0,
  });
  if (applied) return <Applied report={applied} onClose={onClose} />;

  const report = rehearsal.error ? undefined : rehearsal.data;
  const confirmed = report?.digest === confirmedDigest;
  const drops = report?.drops ?? [];

  async function apply(): Promise<false> {
    try {
      setApplied(await change('brain.apply', { ...input, confirmed, reviewed: report?.digest }));
    } catch (error) {
      if (isRefusal(error, 'stale')) await rehearsal.refetch();
      throw error;
    }
    return false;
  }

  return (
    <FormDialog
      title={`Apply ${file.name} to ${brain.name}`}
      size="lg"
      submitLabel="Apply"
      danger={drops.length > 0 || report?.changes.some(({ action }) => action === 'remove')}
      disabled={!report?.changes.length || (drops.length > 0 && !confirmed)}
      onSubmit={apply}
      onClose={onClose}
    >
      <Checkbox
        data-autofocus
        label="Also remove what the file does not list"
        checked={prune}
        onChange={(event) => setPrune(event.currentTarget.checked)}
      />
      <ErrorNotice error={rehearsal.error} />
      {rehearsal.isPending && <Text c="dimmed">Working out the changes…</Text>}
      {report && <ApplyReview report={report} />}
      {report && drops.length > 0 && (
        <>
          <Notice tone="warning" title="This drops stored credentials">
            <ul>
              {drops.map((drop) => (
                <li key={drop}>{drop}</li>
              ))}
            </ul>
          </Notice>
          <Checkbox
            label="Drop these credentials"
            checked={confirmed}
            onChange={(event) =>
              setConfirmedDigest(event.currentTarget.checked ? report.digest : null)
            }
          />
        </>
      )}
    </FormDialog>
  );
}

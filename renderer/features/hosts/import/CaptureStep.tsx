import { Button, Group, Loader, Progress, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { toastError } from '#renderer/ui/toast.ts';
import { count } from '#renderer/ui/words.ts';
import type { ConnectionSummary } from '#shared/contract/connections.ts';
import type { Job } from './useImport.ts';

interface Props {
  jobs: Job[];
  onRetry: (job: Job) => Promise<void>;
  onBack: () => Promise<void>;
  onNext: (connections: ConnectionSummary[]) => void;
}

function hasFailed({ state, report }: Job): boolean {
  return state === 'ended' && report?.health !== 'ok';
}

function JobStatus({ job: { state, report, connection } }: { job: Job }): ReactNode {
  if (state === 'waiting') return <Status>Waiting</Status>;
  if (state === 'running') {
    return (
      <span className="status">
        <Loader size={12} /> Listing tools
      </span>
    );
  }
  if (report?.health === 'ok')
    return <Status tone="good">{count(report.toolCount, 'tool')}</Status>;
  if (!connection) return <Status tone="bad">Not imported</Status>;
  return <Status tone="warning">Imported, but not reached</Status>;
}

export function CaptureStep({ jobs, onRetry, onBack, onNext }: Props): ReactNode {
  const ended = jobs.filter(({ state }) => state === 'ended').length;
  const connections = jobs.flatMap(({ connection }) => connection ?? []);
  const isMendable = jobs.some((job) => job.connection && hasFailed(job));
  return (
    <Stack>
      <Text c="dimmed" role="status">
        {ended} of {count(jobs.length, 'server')} checked.{' '}
        {ended < jobs.length && 'A first start can take a while, if it downloads a package.'}
        {isMendable &&
          ' One that was not reached can be fixed, or signed in to, under Connections.'}
      </Text>
      <Progress aria-label="Servers checked" size="xs" value={(100 * ended) / jobs.length} />
      <ul className="rows import-rows" aria-label="Servers">
        {jobs.map((job) => (
          <li key={job.id} aria-label={job.name}>
            <div>
              <Text fw={500}>
                <ServerText>{job.name}</ServerText>
              </Text>
              {hasFailed(job) && (
                <Text c="dimmed">
                  <ServerText>{job.failure ?? job.report?.cause ?? ''}</ServerText>
                </Text>
              )}
            </div>
            <Group gap="sm" wrap="nowrap" className="import-aside">
              <JobStatus job={job} />
              {hasFailed(job) && (
                <Button
                  variant="default"
                  aria-label={`Retry ${job.name}`}
                  onClick={() => onRetry(job)}
                >
                  Retry
                </Button>
              )}
            </Group>
          </li>
        ))}
      </ul>
      <Group justify="space-between" className="sticky-actions">
        <Button
          variant="default"
          disabled={ended < jobs.length}
          onClick={() => onBack().catch(toastError)}
        >
          Back
        </Button>
        <Button disabled={connections.length === 0} onClick={() => onNext(connections)}>
          {ended < jobs.length ? 'Continue without waiting' : 'Continue'}
        </Button>
      </Group>
    </Stack>
  );
}

import { Button, Group, Loader, Progress, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { toastError } from '#renderer/ui/toast.ts';
import type { ConnectionSummary } from '#shared/contract/connections.ts';
import { count } from '#shared/words.ts';
import { StepActions } from './StepActions.tsx';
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

/** A program's last output follows the first line, and can fill a screen. */
function Cause({ job: { failure, report } }: { job: Job }): ReactNode {
  const [gist = '', ...output] = (failure ?? report?.cause ?? '').split('\n');
  const text = (
    <Text span c="dimmed">
      <ServerText>{gist}</ServerText>
    </Text>
  );
  if (output.length === 0) return text;
  return (
    <details>
      <summary>{text}</summary>
      <CodeBlock label="output">{output.join('\n')}</CodeBlock>
    </details>
  );
}

export function CaptureStep({ jobs, onRetry, onBack, onNext }: Props): ReactNode {
  const ended = jobs.filter(({ state }) => state === 'ended').length;
  const failed = jobs.filter(hasFailed);
  // A tool group may not have room for all, so those that failed come last.
  const connections = [...jobs.filter((job) => !hasFailed(job)), ...failed].flatMap(
    ({ connection }) => connection ?? [],
  );
  const isMendable = failed.some(({ connection }) => connection);
  return (
    <Stack>
      <Text c="dimmed" role="status">
        {ended} of {count(jobs.length, 'server')} checked
        {failed.length > 0 && `, of which ${failed.length} failed`}.{' '}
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
              {hasFailed(job) && <Cause job={job} />}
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
      <StepActions>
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
      </StepActions>
    </Stack>
  );
}

import { Badge, Button, Stack, Tabs } from '@mantine/core';
import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { go } from '#renderer/app/route.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { DeleteButton } from '#renderer/ui/DeleteButton.tsx';
import { DetailHeader } from '#renderer/ui/Detail.tsx';
import { EditButton } from '#renderer/ui/EditButton.tsx';
import { Description } from '#renderer/ui/Folded.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { Draft, WorkflowDetail } from '#shared/contract/workflows.ts';
import { DraftView } from './DraftView.tsx';
import { EditWorkflowDialog } from './editor/WorkflowDialogs.tsx';
import { RunDialog } from './runs/RunDialog.tsx';
import { LastRunState, Runs } from './runs/Runs.tsx';
import { ScheduleSection } from './runs/Schedule.tsx';
import { VersionView } from './VersionView.tsx';

/** What the viewer chose. Without a choice, the page follows the latest version or draft. */
interface Shown {
  tab?: string | null;
  version?: number;
}

interface Props {
  workflow: WorkflowDetail;
  tab: Shown['tab'];
  onShow: (shown: Shown) => void;
}

function AdminActions({ workflow, draft }: { workflow: WorkflowDetail; draft: Draft }): ReactNode {
  const brain = useBrain().id;
  const [isRunning, setRunning] = useState(false);
  const { id, name, published } = workflow;

  async function remove(): Promise<void> {
    await change('workflow.remove', { brain, workflow: id });
    go('workflows');
  }

  return (
    <>
      {published && (
        <Button leftSection={<Play size={14} />} onClick={() => setRunning(true)}>
          Run
        </Button>
      )}
      {published && isRunning && (
        <RunDialog workflow={workflow} version={published} onClose={() => setRunning(false)} />
      )}
      <EditButton>
        {(close) => <EditWorkflowDialog workflow={workflow} draft={draft} onClose={close} />}
      </EditButton>
      <DeleteButton name={name} onDelete={remove}>
        Its versions, their grants, its schedule and its run history go with it.
      </DeleteButton>
    </>
  );
}

/** Only an admin gets the draft, and with it the schedule and the runs. */
function Contents({ workflow, tab, onShow }: Props): ReactNode {
  const { id, revision, published, draft, hasUnpublishedChanges } = workflow;
  const draftView = draft && (
    <DraftView key={revision} workflow={workflow} draft={draft} onPublished={() => onShow({})} />
  );
  const versionView = published && (
    <VersionView
      workflow={workflow}
      version={published}
      onShow={(version) => onShow({ tab: 'published', version })}
    />
  );
  if (!draft || !published) return versionView ?? draftView;
  const wanted = tab ?? 'draft';
  return (
    <Tabs
      value={wanted === 'draft' && !hasUnpublishedChanges ? 'published' : wanted}
      onChange={(next) => onShow({ tab: next })}
      keepMounted={false}
    >
      <Tabs.List mb="lg">
        <Tabs.Tab value="published">Published</Tabs.Tab>
        {hasUnpublishedChanges && <Tabs.Tab value="draft">Draft</Tabs.Tab>}
        <Tabs.Tab value="runs" rightSection={<LastRunState workflow={id} />}>
          Schedule and runs
        </Tabs.Tab>
      </Tabs.List>
      <Tabs.Panel value="published">{versionView}</Tabs.Panel>
      <Tabs.Panel value="draft">{draftView}</Tabs.Panel>
      <Tabs.Panel value="runs">
        <Stack gap="lg">
          <ScheduleSection workflow={workflow} />
          <Runs workflow={id} />
        </Stack>
      </Tabs.Panel>
    </Tabs>
  );
}

function Workflow(props: Props): ReactNode {
  const { workflow } = props;
  const { archived } = useBrain();
  const { name, description, published, draft, schedule } = workflow;
  const status = (
    <>
      <Badge>{published ? `Version ${published.number}` : 'Draft'}</Badge>
      {published && workflow.hasUnpublishedChanges && (
        <Status tone="accent">Unpublished changes</Status>
      )}
    </>
  );
  return (
    <>
      <DetailHeader
        title={name}
        status={status}
        actions={draft && !archived && <AdminActions workflow={workflow} draft={draft} />}
      />
      <Description>{description}</Description>
      {schedule?.misfit && <Notice tone="warning">{schedule.misfit}</Notice>}
      <Contents {...props} />
    </>
  );
}

export function WorkflowView({ id }: { id: string }): ReactNode {
  const [{ tab, version }, setShown] = useState<Shown>({});
  const read = useRead('workflow.get', { brain: useBrain().id, workflow: id, version });
  return (
    <Loaded read={read}>
      {(workflow) => <Workflow workflow={workflow} tab={tab} onShow={setShown} />}
    </Loaded>
  );
}

import { ActionIcon, Badge, Button, NativeSelect, Text } from '@mantine/core';
import { Play, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { change, useChange, useRead } from '#renderer/app/queries.ts';
import { go } from '#renderer/app/route.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { DetailHeader, Section } from '#renderer/ui/Detail.tsx';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import type { Version, WorkflowDetail } from '#shared/contract/workflows.ts';
import { EditWorkflowDialog } from './editor/WorkflowDialogs.tsx';
import { MissingGrants } from './MissingGrants.tsx';
import { RunDialog } from './RunDialog.tsx';
import { Runs } from './Runs.tsx';
import { ScheduleSection } from './Schedule.tsx';
import { StepList } from './StepList.tsx';

interface Props {
  workflow: WorkflowDetail;
  /** Undefined follows the latest. */
  onShow: (version: number | undefined) => void;
}

function Unpublished({ workflow, onShow }: Props): ReactNode {
  const brain = useBrain().id;
  const publish = useChange('workflow.publish');
  const { id, revision, version } = workflow;
  async function publishDraft(): Promise<void> {
    if (await publish.run({ brain, workflow: id, revision })) onShow(undefined);
  }
  const button = (
    <Button
      variant={version === null ? undefined : 'default'}
      loading={publish.pending}
      onClick={() => void publishDraft()}
    >
      Publish
    </Button>
  );
  return (
    <>
      <Notice
        title={version === null ? 'This is a draft' : 'The draft has unpublished changes'}
        action={button}
      >
        Publishing makes version {(version ?? 0) + 1}, which cannot change and needs its own grant
        of Use.
      </Notice>
      <ErrorNotice error={publish.error} />
    </>
  );
}

function Published({ workflow, published, onShow }: Props & { published: Version }): ReactNode {
  const { number, publishedAt, publishedBy, environment, deleted, steps } = published;
  const picker = workflow.versions.length > 1 && (
    <NativeSelect
      aria-label="Version"
      data={workflow.versions.map((one) => ({
        value: String(one.number),
        label: `Version ${one.number}`,
      }))}
      value={String(number)}
      onChange={(event) => onShow(Number(event.target.value))}
    />
  );
  const about = (
    <>
      Version {number}, published <RelativeTime at={publishedAt} /> by {publishedBy}
      {environment && `, for the environment ${environment.name}`}.
    </>
  );
  return (
    <>
      {deleted.length > 0 && (
        <Notice tone="warning" title={`Version ${number} is stale`}>
          Deleted since it was published: {deleted.join(', ')}. Runs fail at that step until an
          admin mends it and publishes again.
        </Notice>
      )}
      <MissingGrants workflow={workflow} version={published} />
      <Section title="Steps" description={about} actions={picker}>
        <StepList steps={steps} />
      </Section>
    </>
  );
}

function Workflow({ workflow, onShow }: Props): ReactNode {
  const brain = useBrain();
  const { isAdmin } = useViewer();
  const [dialog, setDialog] = useState<'edit' | 'run' | 'remove' | null>(null);
  const close = (): void => setDialog(null);
  const { id, name, published, draft } = workflow;
  const mayChange = isAdmin && !brain.archived;

  async function remove(): Promise<void> {
    await change('workflow.remove', { brain: brain.id, workflow: id });
    go('workflows');
  }
  const actions = mayChange && (
    <>
      {published && (
        <Button leftSection={<Play size={14} />} onClick={() => setDialog('run')}>
          Run
        </Button>
      )}
      <Button variant="default" onClick={() => setDialog('edit')}>
        Edit
      </Button>
      <ActionIcon aria-label={`Remove ${name}`} onClick={() => setDialog('remove')}>
        <Trash2 size={14} />
      </ActionIcon>
    </>
  );

  return (
    <>
      <DetailHeader
        title={name}
        subtitle={workflow.description}
        status={<Badge>{published ? `Version ${published.number}` : 'Draft'}</Badge>}
        actions={actions}
      />
      {mayChange && workflow.hasUnpublishedChanges && (
        <Unpublished key={workflow.revision} workflow={workflow} onShow={onShow} />
      )}
      {published ? (
        <Published workflow={workflow} published={published} onShow={onShow} />
      ) : (
        <Section title="Steps">
          {draft?.steps.length ? (
            <StepList steps={draft.steps} />
          ) : (
            <Text c="dimmed">None yet. Add them with Edit.</Text>
          )}
        </Section>
      )}
      {isAdmin && published && (
        <>
          <ScheduleSection workflow={workflow} />
          <Runs workflow={id} />
        </>
      )}
      {mayChange && dialog === 'edit' && draft && (
        <EditWorkflowDialog workflow={workflow} draft={draft} onClose={close} />
      )}
      {mayChange && dialog === 'run' && published && (
        <RunDialog workflow={workflow} version={published} onClose={close} />
      )}
      {mayChange && dialog === 'remove' && (
        <ConfirmDialog
          title={`Remove ${name}?`}
          confirmLabel="Remove Workflow"
          onConfirm={remove}
          onClose={close}
        >
          Its versions, their grants, its schedule and its run history go with it.
        </ConfirmDialog>
      )}
    </>
  );
}

export function WorkflowView({ id }: { id: string }): ReactNode {
  const [version, setVersion] = useState<number>();
  const read = useRead('workflow.get', { brain: useBrain().id, workflow: id, version });
  return (
    <Loaded read={read}>
      {(workflow) => <Workflow workflow={workflow} onShow={setVersion} />}
    </Loaded>
  );
}

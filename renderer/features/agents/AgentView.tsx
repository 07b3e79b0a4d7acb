import { Button, Tabs } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { go } from '#renderer/app/route.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { DeleteButton } from '#renderer/ui/DeleteButton.tsx';
import { DetailHeader } from '#renderer/ui/Detail.tsx';
import { EditButton } from '#renderer/ui/EditButton.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { AgentDetail, AgentDraft } from '#shared/contract/agents.ts';
import { EditAgentDialog } from './AgentEditor.tsx';
import { Draft, Published } from './Contents.tsx';
import { History } from './History.tsx';
import { PublishDialog } from './PublishDialog.tsx';

interface AdminProps {
  agent: AgentDetail;
  draft: AgentDraft;
}

function AdminActions({ agent, draft }: AdminProps): ReactNode {
  const brain = useBrain().id;
  const [isPublishing, setPublishing] = useState(false);

  async function remove(): Promise<void> {
    await change('agent.remove', { brain, agent: agent.id });
    go('agents');
  }

  return (
    <>
      {draft.changes.length > 0 && <Button onClick={() => setPublishing(true)}>Publish</Button>}
      {isPublishing && (
        <PublishDialog agent={agent} draft={draft} onClose={() => setPublishing(false)} />
      )}
      <EditButton>
        {(close) => <EditAgentDialog agent={agent} draft={draft} onClose={close} />}
      </EditButton>
      <DeleteButton name={agent.name} onDelete={remove}>
        Its draft and all its versions are deleted, and hosts lose its tools at once. Its
        connections are kept.
      </DeleteButton>
    </>
  );
}

function AdminTabs({ agent, draft }: AdminProps): ReactNode {
  const { published, version } = agent;
  const [chosen, choose] = useState<string | null>(null);
  const wanted = chosen ?? (draft.changes.length > 0 ? 'draft' : 'published');
  const tab = wanted === 'published' && !published ? 'draft' : wanted;
  return (
    <Tabs value={tab} onChange={choose} keepMounted={false}>
      <Tabs.List mb="lg">
        {published && <Tabs.Tab value="published">Published</Tabs.Tab>}
        <Tabs.Tab value="draft">Draft</Tabs.Tab>
        <Tabs.Tab value="history">History</Tabs.Tab>
      </Tabs.List>
      <Tabs.Panel value="published">
        <Published agent={agent} />
      </Tabs.Panel>
      <Tabs.Panel value="draft">
        <Draft draft={draft} version={version} />
      </Tabs.Panel>
      <Tabs.Panel value="history">
        <History agent={agent} />
      </Tabs.Panel>
    </Tabs>
  );
}

function Agent({ agent }: { agent: AgentDetail }): ReactNode {
  const { archived } = useBrain();
  const { published, draft } = agent;
  const subtitle = published ? (
    <>
      Version {published.number}, published by {published.publishedBy}{' '}
      <RelativeTime at={published.publishedAt} />
    </>
  ) : (
    'Only admins see it until it is published.'
  );
  const status = !!draft?.changes.length && (
    <Status tone="accent">{published ? 'Unpublished changes' : 'Draft'}</Status>
  );
  return (
    <>
      <DetailHeader
        title={agent.name}
        subtitle={subtitle}
        status={status}
        actions={draft && !archived && <AdminActions agent={agent} draft={draft} />}
      />
      {draft ? <AdminTabs agent={agent} draft={draft} /> : <Published agent={agent} />}
    </>
  );
}

export function AgentView({ id }: { id: string }): ReactNode {
  const read = useRead('agent.get', { brain: useBrain().id, agent: id });
  return <Loaded read={read}>{(agent) => <Agent agent={agent} />}</Loaded>;
}

import { Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { isRefusal } from '#renderer/app/client.ts';
import { change } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { toast } from '#renderer/ui/toast.ts';
import type { AgentDraft } from '#shared/contract/agents.ts';
import type { Named } from '#shared/contract/fields.ts';
import { Changes } from './Changes.tsx';

interface Props {
  agent: Named;
  draft: AgentDraft;
  onClose: () => void;
}

export function PublishDialog({ agent, draft, onClose }: Props): ReactNode {
  const target = { brain: useBrain().id, agent: agent.id };
  // An edit that arrives while this is open is refused once, so that it is not published unread.
  const [reviewed, setReviewed] = useState<number | null>(draft.revision);

  async function publish(): Promise<void> {
    try {
      const revision = reviewed ?? draft.revision;
      const { number, outcome } = await change('agent.publish', { ...target, revision });
      toast(outcome === 'published' ? `Published version ${number}.` : 'Nothing has changed.');
    } catch (error) {
      if (isRefusal(error, 'stale')) setReviewed(null);
      throw error;
    }
  }

  return (
    <FormDialog
      title={`Publish ${agent.name}?`}
      size="lg"
      submitLabel="Publish"
      onSubmit={publish}
      onClose={onClose}
    >
      <Text>
        Hosts get the new version’s tools at once, and its instructions when they next connect.
      </Text>
      <Changes changes={draft.changes} />
    </FormDialog>
  );
}

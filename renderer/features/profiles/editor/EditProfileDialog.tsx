import { Switch } from '@mantine/core';
import type { ReactNode } from 'react';
import { change } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { EditorDialog } from '#renderer/ui/Editor.tsx';
import type { ProfileDetail } from '#shared/contract/profiles.ts';
import { stillListed } from './ConnectionChecklist.tsx';
import { namesOf } from './names.ts';
import { ProfileFields } from './ProfileFields.tsx';
import { WithChoices } from './WithChoices.tsx';

const LABELS = {
  name: 'Name',
  description: 'Description',
  environment: 'Environment',
  connections: 'Connections',
  enabled: 'Enabled',
};

interface Props {
  profile: ProfileDetail;
  onClose: () => void;
}

export function EditProfileDialog({ profile, onClose }: Props): ReactNode {
  const target = { brain: useBrain().id, profile: profile.id };
  const saved = {
    name: profile.name,
    description: profile.description,
    environment: profile.environment?.id ?? null,
    connections: profile.connections.map(({ id }) => id),
    enabled: profile.enabled,
  };
  return (
    <WithChoices>
      {(choices) => (
        <EditorDialog
          title="Edit tool group"
          size="lg"
          saved={saved}
          revision={profile.revision}
          labels={LABELS}
          onClose={onClose}
          show={{
            environment: (id) => (id ? namesOf([id], choices.environments) : 'Brain-wide'),
            connections: (ids) => namesOf(ids, choices.connections),
          }}
          onSave={(draft, revision) => {
            const connections = stillListed(draft.connections, choices.connections);
            return change('profile.update', { ...target, ...draft, connections, revision });
          }}
        >
          {(draft, edit) => (
            <>
              <ProfileFields {...choices} held={saved.connections} draft={draft} edit={edit} />
              <Switch
                label="Enabled"
                description="While it is off, nobody can discover or call its tools."
                checked={draft.enabled}
                onChange={(event) => edit({ enabled: event.target.checked })}
              />
            </>
          )}
        </EditorDialog>
      )}
    </WithChoices>
  );
}

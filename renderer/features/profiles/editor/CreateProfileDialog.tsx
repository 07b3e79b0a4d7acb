import { Checkbox } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { link } from '#renderer/app/route.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { toastError } from '#renderer/ui/toast.ts';
import { grantUse } from '../grants/grant-use.ts';
import { stillListed } from './ConnectionChecklist.tsx';
import { type ProfileDraft, ProfileFields } from './ProfileFields.tsx';
import { type Choices, WithChoices } from './WithChoices.tsx';

interface Props {
  /** The connection to start from. */
  connectionId: string | null;
  onClose: () => void;
}

function CreateForm({ connectionId, onClose, choices }: Props & { choices: Choices }): ReactNode {
  const brain = useBrain();
  const { account } = useViewer();
  const first = choices.connections.find(({ id }) => id === connectionId);
  const [draft, setDraft] = useState<ProfileDraft>({
    name: first?.name ?? '',
    description: '',
    environment: first?.environment?.id ?? null,
    connections: first ? [first.id] : [],
  });
  const [grantsUse, setGrantsUse] = useState(false);

  async function create(): Promise<void> {
    const connections = stillListed(draft.connections, choices.connections);
    const { id } = await change('profile.create', { brain: brain.id, ...draft, connections });
    // The profile exists by now, so a refused grant must not invite creating it again.
    if (grantsUse) {
      await grantUse(brain.id, id, { kind: 'user', name: account.username }).catch(toastError);
    }
    location.replace(link('profiles', id));
  }

  return (
    <FormDialog
      title="New tool group"
      size="lg"
      submitLabel="Create"
      onSubmit={create}
      onClose={onClose}
    >
      <ProfileFields
        {...choices}
        held={[]}
        draft={draft}
        edit={(patch) => setDraft({ ...draft, ...patch })}
      />
      <Checkbox
        label="Grant me Use"
        checked={grantsUse}
        onChange={(event) => setGrantsUse(event.target.checked)}
        description="Lets your devices discover and call these tools. Nobody inherits Use, not even the creator."
      />
    </FormDialog>
  );
}

export function CreateProfileDialog(props: Props): ReactNode {
  return <WithChoices>{(choices) => <CreateForm {...props} choices={choices} />}</WithChoices>;
}

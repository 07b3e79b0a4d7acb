import { TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import type { Identity } from '#shared/contract/sessions.ts';

interface Props {
  account: Pick<Identity, 'id' | 'username'>;
  onClose: () => void;
}

export function LinkDialog({ account, onClose }: Props): ReactNode {
  const [subject, setSubject] = useState('');
  return (
    <FormDialog
      title={`Link ${account.username}`}
      submitLabel="Link"
      onSubmit={() => change('oidc.link', { user: account.id, subject })}
      onClose={onClose}
    >
      <TextInput
        label="Subject"
        description={`The provider’s id for the person, which they are shown when they first try to sign in. Whoever has it signs in as ${account.username}.`}
        required
        withAsterisk={false}
        spellCheck={false}
        data-autofocus
        value={subject}
        onChange={(event) => setSubject(event.target.value)}
      />
    </FormDialog>
  );
}

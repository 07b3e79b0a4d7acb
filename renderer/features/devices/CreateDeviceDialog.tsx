import { TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import type { Output } from '#shared/contract/index.ts';
import { type Limit, LimitField } from './LimitField.tsx';
import { TokenDialog } from './TokenDialog.tsx';

interface Props {
  socket: string;
  onClose: () => void;
}

export function CreateDeviceDialog(props: Props): ReactNode {
  const { brain } = useViewer();
  const [name, setName] = useState('');
  const [limit, setLimit] = useState<Limit>({});
  const [created, setCreated] = useState<Output<'device.create'> | null>(null);

  async function create(): Promise<false> {
    setCreated(await change('device.create', { brain: brain?.id, name, ...limit }));
    return false;
  }

  if (created) return <TokenDialog {...props} device={created} />;
  return (
    <FormDialog
      title="Create device"
      submitLabel="Create"
      onSubmit={create}
      onClose={props.onClose}
    >
      <TextInput
        label="Name"
        description="The program that will hold the token."
        required
        withAsterisk={false}
        data-autofocus
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <LimitField value={limit} onChange={setLimit} />
    </FormDialog>
  );
}

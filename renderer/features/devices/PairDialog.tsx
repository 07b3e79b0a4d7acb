import { TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { call, change } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { toast } from '#renderer/ui/toast.ts';
import type { Output } from '#shared/contract/index.ts';
import { type Limit, LimitField } from './LimitField.tsx';
import { deviceCommand } from './example.ts';

type Request = Output<'device.preview'> & { code: string };

interface Props {
  onClose: () => void;
}

function ConfirmPairing({ request, onClose }: Props & { request: Request }): ReactNode {
  const { brain, account } = useViewer();
  const [name, setName] = useState(request.name);
  const [limit, setLimit] = useState<Limit>({});

  async function approve(): Promise<void> {
    const device = await change('device.approve', {
      brain: brain?.id,
      code: request.code,
      name,
      ...limit,
    });
    toast(`Paired ${device.name}.`);
  }

  return (
    <FormDialog title="Pair this device?" submitLabel="Pair" onSubmit={approve} onClose={onClose}>
      <Notice tone="warning" title={`“${request.name}” asks to use tools as ${account.username}`}>
        <span>
          The device chose that name. Pair it only if you started this yourself. The code expires{' '}
          <RelativeTime at={request.expiresAt} />.
        </span>
      </Notice>
      <TextInput
        label="Name"
        required
        withAsterisk={false}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <LimitField value={limit} onChange={setLimit} />
    </FormDialog>
  );
}

export function PairDialog({ onClose }: Props): ReactNode {
  const [code, setCode] = useState('');
  const [request, setRequest] = useState<Request | null>(null);

  async function preview(): Promise<false> {
    setRequest({ ...(await call('device.preview', { code })), code });
    return false;
  }

  if (request) return <ConfirmPairing request={request} onClose={onClose} />;
  return (
    <FormDialog title="Pair device" submitLabel="Continue" onSubmit={preview} onClose={onClose}>
      <TextInput
        label="Pairing code"
        description={
          <>
            The device shows it, for instance after <code>{deviceCommand('device pair')}</code>.
          </>
        }
        placeholder="XXXX-XXXX"
        required
        withAsterisk={false}
        data-autofocus
        autoComplete="off"
        spellCheck={false}
        styles={{
          input: { fontFamily: 'var(--mantine-font-family-monospace)', textTransform: 'uppercase' },
        }}
        value={code}
        onChange={(event) => setCode(event.target.value)}
      />
    </FormDialog>
  );
}

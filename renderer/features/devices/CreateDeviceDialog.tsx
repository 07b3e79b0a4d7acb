import { Button, Group, Stack, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { teamUrl } from '#renderer/app/client.ts';
import { change } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Section } from '#renderer/ui/Detail.tsx';
import { Dialog, FormDialog } from '#renderer/ui/Dialog.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { PERSONAL_PROFILE } from '#shared/contract/discovery.ts';
import type { Output } from '#shared/contract/index.ts';
import { curlExample, deviceCommand } from './example.ts';
import { type Limit, LimitField, useVisibleProfiles } from './LimitField.tsx';

type Created = Output<'device.create'>;

interface Props {
  socket: string;
  onClose: () => void;
}

function TokenDialog({ device, socket, onClose }: Props & { device: Created }): ReactNode {
  const { brain } = useViewer();
  const { token, limit } = device;
  const profile = useVisibleProfiles().find(({ id, rights, enabled }) =>
    limit ? id === limit.profile?.id : rights.use && enabled,
  );
  const profileName = profile?.name ?? PERSONAL_PROFILE;
  return (
    <Dialog title={`Token for ${device.name}`} size="xl" onClose={onClose}>
      <Stack>
        <Notice tone="warning" title="Copy it now">
          It is shown only once. If you lose it, revoke the device and create another.
        </Notice>
        <CodeBlock label="token">{token}</CodeBlock>
        {limit?.agent && (
          <Section
            title="Try it"
            description="With the token in BRAINCAT_DEVICE_TOKEN, a host runs:"
          >
            <CodeBlock label="command">{deviceCommand(`mcp --agent ${limit.agent.id}`)}</CodeBlock>
          </Section>
        )}
        {brain && !limit?.agent && (
          <Section
            title="Try it"
            description={`In a shell${teamUrl ? '' : ' on the service’s machine'}, this lists the tools of ${profileName}.`}
          >
            <CodeBlock label="example">
              {curlExample({
                socket,
                token,
                brain: brain.name,
                profile: profileName,
                environment: profile?.environment?.name,
              })}
            </CodeBlock>
          </Section>
        )}
        <Group justify="flex-end">
          <Button onClick={onClose}>Done</Button>
        </Group>
      </Stack>
    </Dialog>
  );
}

export function CreateDeviceDialog(props: Props): ReactNode {
  const { brain } = useViewer();
  const [name, setName] = useState('');
  const [limit, setLimit] = useState<Limit>({});
  const [created, setCreated] = useState<Created | null>(null);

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

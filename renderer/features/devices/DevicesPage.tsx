import { Button } from '@mantine/core';
import { KeyRound, Laptop, Link2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { teamUrl } from '#renderer/app/client.ts';
import { useIntent } from '#renderer/app/intents.ts';
import { useRead } from '#renderer/app/queries.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Section } from '#renderer/ui/Detail.tsx';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Page, PageBody } from '#renderer/ui/Page.tsx';
import { CreateDeviceDialog } from './CreateDeviceDialog.tsx';
import { DeviceList } from './DeviceList.tsx';
import { PairDialog } from './PairDialog.tsx';
import { deviceCommand } from './example.ts';

export function DevicesPage(): ReactNode {
  const list = useRead('device.list', {});
  const [dialog, setDialog] = useState<'pair' | 'create' | null>(null);
  const close = (): void => setDialog(null);
  useIntent('pairDevice', () => setDialog('pair'));

  const actions = (
    <>
      <Button
        variant="default"
        leftSection={<KeyRound size={14} />}
        onClick={() => setDialog('create')}
      >
        Create device
      </Button>
      <Button leftSection={<Link2 size={14} />} onClick={() => setDialog('pair')}>
        Pair device
      </Button>
    </>
  );

  return (
    <Page title="Devices" description="Programs that use your tools as you" actions={actions}>
      <Loaded read={list}>
        {({ devices, socket }) => (
          <>
            {devices.length > 0 ? (
              <PageBody>
                <DeviceList devices={devices} />
                {teamUrl && (
                  <Section
                    title="From your own machine"
                    description="Pair it once. A host then runs the second command, with a tool group’s name."
                  >
                    <CodeBlock label="pairing command">{deviceCommand('device pair')}</CodeBlock>
                    <CodeBlock label="host’s command">
                      {deviceCommand('mcp --profile NAME')}
                    </CodeBlock>
                  </Section>
                )}
              </PageBody>
            ) : (
              <EmptyState
                icon={Laptop}
                title="No devices yet"
                action={
                  <Button variant="default" onClick={() => setDialog('pair')}>
                    Enter a code
                  </Button>
                }
              >
                A device is an AI host or a script. Run <code>{deviceCommand('device pair')}</code>{' '}
                and enter the code it shows, or create a device to get a token.
              </EmptyState>
            )}
            {dialog === 'pair' && <PairDialog onClose={close} />}
            {dialog === 'create' && <CreateDeviceDialog socket={socket} onClose={close} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { teamUrl } from '#renderer/app/client.ts';
import { link } from '#renderer/app/route.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Section } from '#renderer/ui/Detail.tsx';
import type { Named } from '#shared/contract/fields.ts';
import { ConnectButton } from '../hosts/ConnectButton.tsx';

/** Only the installation owner may edit the hosts' files. */
function ByHand({ agent }: { agent: Named }): ReactNode {
  return (
    <Section
      title="Run it"
      description="With the token of a device for this Agent in BRAINCAT_DEVICE_TOKEN, a host runs:"
      actions={<Anchor href={link('devices')}>Create a device</Anchor>}
    >
      <CodeBlock label="command">{`braincat mcp --agent ${agent.id}`}</CodeBlock>
    </Section>
  );
}

export function RunInHost({ agent }: { agent: Named }): ReactNode {
  const { archived } = useBrain();
  const { account } = useViewer();
  if (archived) return null;
  if (!account.isOwner) return <ByHand agent={agent} />;
  return (
    <Section
      title="Run it"
      description={
        teamUrl
          ? 'When you pair the device, you can limit it to this Agent.'
          : 'A host gets a device that reaches only this Agent.'
      }
      actions={<ConnectButton kind="agent" subject={agent} />}
    >
      {null}
    </Section>
  );
}

import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { teamUrl } from '#renderer/app/client.ts';
import { link } from '#renderer/app/route.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Section } from '#renderer/ui/Detail.tsx';
import { deviceCommand } from '../devices/example.ts';
import { OfferField } from './OfferField.tsx';
import { type Offer, offerOptions } from './offers.ts';

/** How to connect a host on another machine than the service. Without an `offer`, it asks which. */
export function TeamHostSteps({ offer }: { offer?: Offer }): ReactNode {
  const brain = useBrain();

  function entry(chosen: Offer): ReactNode {
    const args = ['mcp', '--url', teamUrl, ...offerOptions(brain, chosen)];
    const config = { mcpServers: { braincat: { command: 'braincat', args } } };
    return <CodeBlock label="entry">{JSON.stringify(config, null, 2)}</CodeBlock>;
  }

  return (
    <>
      <Section
        title="1. Pair your machine"
        description={
          <>
            Run this there once, and enter its code under{' '}
            <Anchor href={link('devices')} underline="always" inherit>
              Devices
            </Anchor>
            .
          </>
        }
      >
        <CodeBlock label="command">{deviceCommand('device pair')}</CodeBlock>
      </Section>
      <Section title="2. Add this entry to the host’s MCP config" description="It holds no secret.">
        {offer ? entry(offer) : <OfferField>{entry}</OfferField>}
      </Section>
    </>
  );
}

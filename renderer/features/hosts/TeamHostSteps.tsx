import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { link } from '#renderer/app/route.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Section } from '#renderer/ui/Detail.tsx';
import { deviceCommand } from '../devices/example.ts';
import { OfferField } from './OfferField.tsx';
import type { Offer } from './offers.ts';
import { PastedEntry } from './PastedEntry.tsx';

/** How to connect a host on another machine than the service. Without an `offer`, it asks which. */
export function TeamHostSteps({ offer }: { offer?: Offer }): ReactNode {
  const launch = { command: 'braincat', args: ['mcp', '--url', location.origin] };
  const entry = (chosen: Offer): ReactNode => <PastedEntry offer={chosen} launch={launch} />;
  return (
    <>
      <Section
        title="1. Pair your machine"
        description={
          <>
            With the braincat CLI installed there, run this once, and enter its code under{' '}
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

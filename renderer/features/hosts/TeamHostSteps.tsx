import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { teamUrl } from '#renderer/app/client.ts';
import { link } from '#renderer/app/route.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Section } from '#renderer/ui/Detail.tsx';
import { deviceCommand } from '../devices/example.ts';
import { type Offer, OfferField } from './OfferField.tsx';

type Tools = Omit<Offer, 'label'>;

/** How to connect a host on another machine than the service. Without `tools`, it asks which. */
export function TeamHostSteps({ tools }: { tools?: Tools }): ReactNode {
  const brain = useBrain();

  function entry({ kind, id, environment }: Tools): ReactNode {
    const args = ['mcp', '--url', teamUrl, '--brain', brain.id, `--${kind}`, id];
    if (environment) args.push('--environment', environment);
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
        {tools ? entry(tools) : <OfferField>{entry}</OfferField>}
      </Section>
    </>
  );
}

import { Anchor, Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { teamUrl } from '#renderer/app/client.ts';
import { link } from '#renderer/app/route.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Section } from '#renderer/ui/Detail.tsx';
import { Page, PageBody } from '#renderer/ui/Page.tsx';
import { deviceCommand } from '../devices/example.ts';
import { ImportWizard } from '../hosts/import/ImportWizard.tsx';
import { type Offer, OfferField } from '../hosts/OfferField.tsx';

/** The Hosts page in team mode, where each person's hosts are on another machine than the service. */
export function TeamHostsPage(): ReactNode {
  const { account } = useViewer();
  const brain = useBrain();
  const [isImporting, setImporting] = useState(false);

  function entry({ kind, id, environment }: Offer): string {
    const args = ['mcp', '--url', teamUrl, '--brain', brain.id, `--${kind}`, id];
    if (environment) args.push('--environment', environment);
    return JSON.stringify({ mcpServers: { braincat: { command: 'braincat', args } } }, null, 2);
  }

  const actions = account.isOwner && (
    <Button variant="default" onClick={() => setImporting(true)}>
      Import servers
    </Button>
  );
  return (
    <Page title="Hosts" description="Connect the AI tools on your own machine" actions={actions}>
      <PageBody>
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
        <Section
          title="2. Add this entry to the host’s MCP config"
          description="It holds no secret."
        >
          <OfferField>{(offer) => <CodeBlock label="entry">{entry(offer)}</CodeBlock>}</OfferField>
        </Section>
      </PageBody>
      {isImporting && <ImportWizard onClose={() => setImporting(false)} />}
    </Page>
  );
}

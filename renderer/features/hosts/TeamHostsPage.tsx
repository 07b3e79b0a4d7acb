import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useViewer } from '#renderer/app/viewer.ts';
import { Page, PageBody } from '#renderer/ui/Page.tsx';
import { ImportWizard } from './import/ImportWizard.tsx';
import { TeamHostSteps } from './TeamHostSteps.tsx';

/** The Hosts page in team mode, for every member. */
export function TeamHostsPage(): ReactNode {
  const { account } = useViewer();
  const [isImporting, setImporting] = useState(false);

  const actions = account.isOwner && (
    <Button variant="default" onClick={() => setImporting(true)}>
      Import servers
    </Button>
  );
  return (
    <Page title="Hosts" description="Connect the AI tools on your own machine" actions={actions}>
      <PageBody>
        <TeamHostSteps />
      </PageBody>
      {isImporting && <ImportWizard onClose={() => setImporting(false)} />}
    </Page>
  );
}

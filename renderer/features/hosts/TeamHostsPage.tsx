import type { ReactNode } from 'react';
import { Page, PageBody } from '#renderer/ui/Page.tsx';
import { ImportButton } from './import/ImportButton.tsx';
import { TeamHostSteps } from './TeamHostSteps.tsx';

/** The Hosts page in team mode, for every member. */
export function TeamHostsPage(): ReactNode {
  return (
    <Page
      title="Hosts"
      description="Connect the AI tools on your own machine"
      actions={<ImportButton variant="default" />}
    >
      <PageBody>
        <TeamHostSteps />
      </PageBody>
    </Page>
  );
}

import { Button } from '@mantine/core';
import { AppWindow } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { link, useRoute } from '#renderer/app/route.ts';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';
import { ListDetail, type Row } from '#renderer/ui/ListDetail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import type { HostFile } from '#shared/contract/hosts.ts';
import { count } from '#shared/words.ts';
import { HostDetail, HostStatus } from './HostDetail.tsx';
import { ImportButton } from './import/ImportButton.tsx';
import { OtherHostDialog } from './OtherHostDialog.tsx';

function rowOf(host: HostFile): Row {
  const keys = host.plaintextKeys > 0 ? ` · ${count(host.plaintextKeys, 'plaintext key')}` : '';
  return {
    id: host.file,
    title: host.title,
    subtitle: host.problem ? undefined : count(host.servers.length, 'server') + keys,
    footer: <HostStatus host={host} />,
  };
}

export function HostsPage(): ReactNode {
  const list = useRead('host.list', {});
  const { item } = useRoute();
  const [isPasting, setPasting] = useState(false);

  const otherHost = (
    <Button variant="default" onClick={() => setPasting(true)}>
      Another host
    </Button>
  );
  const actions = (
    <>
      <Button variant="default" onClick={list.reload}>
        Look again
      </Button>
      {otherHost}
      <ImportButton variant="filled" />
    </>
  );

  return (
    <Page title="Hosts" description="The AI tools on this machine" actions={actions}>
      <Loaded read={list}>
        {({ hosts, launch }) => (
          <>
            <ListDetail
              label="Hosts"
              items={hosts}
              row={rowOf}
              selected={item}
              href={(id) => link('hosts', id)}
              empty={
                <EmptyState icon={AppWindow} title="No hosts found" action={otherHost}>
                  Claude Desktop, Cursor, VS Code and seven more appear here once they are
                  installed. Any other host takes one entry that you paste.
                </EmptyState>
              }
            >
              {(host) => <HostDetail host={host} />}
            </ListDetail>
            {isPasting && <OtherHostDialog launch={launch} onClose={() => setPasting(false)} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

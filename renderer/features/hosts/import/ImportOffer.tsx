import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { teamUrl } from '#renderer/app/client.ts';
import { useRead } from '#renderer/app/queries.ts';
import { Notice } from '#renderer/ui/Notice.tsx';
import type { HostFile } from '#shared/contract/hosts.ts';
import { count } from '#shared/words.ts';
import './import.css';

function findings(hosts: HostFile[]): string {
  const names = new Intl.ListFormat('en').format(new Set(hosts.map(({ name }) => name)));
  const keys = hosts.reduce((sum, { plaintextKeys }) => sum + plaintextKeys, 0);
  const exposed = keys > 0 ? `, with ${count(keys, 'key')} in plain text` : '';
  return `Found servers in ${names}${exposed}.`;
}

/** For the installation owner. Says what the hosts on this machine hold. */
export function ImportOffer({ onAccept }: { onAccept: () => void }): ReactNode {
  const { data } = useRead('host.list', teamUrl ? null : {});
  const hosts = data?.hosts.filter(({ servers }) => servers.length > 0) ?? [];
  const action = (
    <Button variant="default" onClick={onAccept}>
      Import from hosts
    </Button>
  );
  return (
    <div className="import-offer">
      <Notice title="Already use MCP servers?" action={action}>
        {hosts.length > 0
          ? findings(hosts)
          : 'Bring them in from a host’s config, and move their keys to the vault.'}
      </Notice>
    </div>
  );
}

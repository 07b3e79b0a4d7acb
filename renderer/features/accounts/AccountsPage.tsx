import { Button } from '@mantine/core';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { link, useRoute } from '#renderer/app/route.ts';
import { ListDetail } from '#renderer/ui/ListDetail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import type { Invitation } from '#shared/contract/accounts.ts';
import { count } from '#shared/words.ts';
import { AccountDetail, AccountStatus } from './AccountDetail.tsx';
import { AddAccountDialog } from './AddAccountDialog.tsx';
import { InvitationDialog } from './InvitationDialog.tsx';

export function AccountsPage(): ReactNode {
  const list = useRead('account.list', {});
  const { item } = useRoute();
  const [isAdding, setAdding] = useState(false);
  const [invitation, setInvitation] = useState<Invitation | null>(null);

  return (
    <Page
      title="Accounts"
      description="Everyone enrolled in this installation"
      actions={
        <Button leftSection={<Plus size={14} />} onClick={() => setAdding(true)}>
          Add account
        </Button>
      }
    >
      <Loaded read={list}>
        {({ accounts }) => (
          <>
            <ListDetail
              label="Accounts"
              items={accounts}
              row={(account) => ({
                id: account.id,
                title: account.username,
                subtitle: account.isOwner
                  ? 'Installation owner'
                  : count(account.deviceCount, 'device'),
                trailing: <AccountStatus account={account} />,
              })}
              selected={item}
              href={(id) => link('accounts', id)}
              empty={null}
            >
              {(account) => <AccountDetail account={account} onInvited={setInvitation} />}
            </ListDetail>
            {isAdding && (
              <AddAccountDialog onInvited={setInvitation} onClose={() => setAdding(false)} />
            )}
            {invitation && (
              <InvitationDialog invitation={invitation} onClose={() => setInvitation(null)} />
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

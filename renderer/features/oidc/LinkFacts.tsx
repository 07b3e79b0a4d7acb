import { Badge, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Properties, Property } from '#renderer/ui/Detail.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { ProviderLink } from '#shared/contract/oidc.ts';

function SnapshotStatus({ link: { snapshot, lapsesAt } }: { link: ProviderLink }): ReactNode {
  if (lapsesAt === null) return <Status>None yet: a sign-in takes one</Status>;
  const isCurrent = snapshot === 'current';
  return (
    <Status tone={isCurrent ? 'good' : 'warning'}>
      <span>
        {isCurrent ? 'Current; unless renewed, it lapses ' : 'Lapsed '}
        <RelativeTime at={lapsesAt} />
      </span>
    </Status>
  );
}

export function LinkFacts({ link }: { link: ProviderLink }): ReactNode {
  return (
    <>
      <Properties>
        <Property label="Subject">
          <code>
            <ServerText>{link.subject}</ServerText>
          </code>
        </Property>
        <Property label="Groups">
          <Group gap={4}>
            {link.groups.map((group) => (
              <Badge key={group} tt="none">
                <ServerText>{group}</ServerText>
              </Badge>
            ))}
            {link.groups.length === 0 && (
              <Text c="dimmed">{link.snapshot === 'current' ? 'None' : 'Not known'}</Text>
            )}
          </Group>
        </Property>
        <Property label="Group snapshot">
          <SnapshotStatus link={link} />
        </Property>
      </Properties>
      {link.snapshot === 'lapsed' && (
        <Notice tone="warning" title="Grants to groups do not apply">
          They apply again once the groups are refreshed, or after a new sign-in through the
          provider.
        </Notice>
      )}
      {link.trouble && (
        <Notice tone="warning">
          <ServerText>{link.trouble}</ServerText>
        </Notice>
      )}
    </>
  );
}

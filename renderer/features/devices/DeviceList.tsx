import { Button, Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import { Monogram } from '#renderer/ui/Monogram.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import type { Device } from '#shared/contract/devices.ts';

function describeReach({ limit }: Device): string {
  if (!limit) return 'Every tool group you can use';
  if (!limit.brain) return 'Reaches nothing: you left its Brain';
  if (limit.agent) return `Only the Agent ${limit.agent.name}, in ${limit.brain.name}`;
  if (!limit.profile)
    return 'Reaches nothing: its tool group or Agent is gone, or not shared with you';
  return `Only ${limit.profile.name}, in ${limit.brain.name}`;
}

function DeviceRow({ device }: { device: Device }): ReactNode {
  const { id, name, createdAt, revokedAt } = device;
  const [isRevoking, setRevoking] = useState(false);
  return (
    <Group component="li" gap="sm" wrap="nowrap" px="sm" py="xs">
      <Monogram name={name} />
      <div className="wraps-anywhere" style={{ flex: 1 }}>
        <Text fw={500} truncate>
          {name}
        </Text>
        <Text size="xs" c="dimmed">
          {!revokedAt && `${describeReach(device)} · `}Added <RelativeTime at={createdAt} />
        </Text>
      </div>
      {revokedAt ? (
        <Text c="dimmed" flex="none">
          Revoked <RelativeTime at={revokedAt} />
        </Text>
      ) : (
        <Button
          variant="default"
          flex="none"
          aria-label={`Revoke ${name}`}
          onClick={() => setRevoking(true)}
        >
          Revoke
        </Button>
      )}
      {isRevoking && (
        <ConfirmDialog
          title={`Revoke ${name}?`}
          confirmLabel="Revoke"
          onClose={() => setRevoking(false)}
          onConfirm={() => change('device.revoke', { device: id })}
        >
          Its token stops working at once. To use the device again, pair it again.
        </ConfirmDialog>
      )}
    </Group>
  );
}

export function DeviceList({ devices }: { devices: Device[] }): ReactNode {
  const groups = [
    {
      title: 'Active',
      description: 'A device has your Use rights at most, and cannot change the catalogue.',
      members: devices.filter(({ revokedAt }) => !revokedAt),
    },
    {
      title: 'Revoked',
      description: 'Their tokens open nothing.',
      members: devices.filter(({ revokedAt }) => revokedAt),
    },
  ];
  return groups
    .filter(({ members }) => members.length > 0)
    .map(({ members, ...heading }) => (
      <Section key={heading.title} {...heading}>
        <ul className="rows">
          {members.map((device) => (
            <DeviceRow key={device.id} device={device} />
          ))}
        </ul>
      </Section>
    ));
}

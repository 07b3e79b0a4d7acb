import { ActionIcon, Group, Paper, Table, Text, VisuallyHidden } from '@mantine/core';
import { Globe, Pencil, Trash2, User, Users, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { type Grant, RIGHTS, type RightsSource, type Subject } from '#shared/contract/grants.ts';
import { originText, rightsText } from '#shared/rights.ts';
import { isEmpty, nameSubject, subjectKey } from '../rights.ts';

const SUBJECT_ICONS = { user: User, group: Users, everyone: Globe, workflow: Workflow };

interface Actions {
  readOnly: boolean;
  onEdit: (subject: Subject) => void;
  onRemove: (subject: Subject) => void;
}

function Expiry({ grant }: { grant: Grant }): ReactNode {
  if (!grant.expiresAt) return null;
  if (grant.expired) return <Status tone="warning">Expired</Status>;
  return (
    <Text size="xs" c="dimmed">
      Ends <RelativeTime at={grant.expiresAt} />
    </Text>
  );
}

/** The sources that explain why the effective rights are more than this grant gives. */
function addingSources({ subject, rights, expired, sources }: Grant): RightsSource[] {
  return sources.filter(
    (source) =>
      source.kind !== subject.kind &&
      RIGHTS.some((right) => source.rights[right] && (expired || !rights[right])),
  );
}

function GrantRow({ grant, readOnly, onEdit, onRemove }: Actions & { grant: Grant }): ReactNode {
  const { subject, expired } = grant;
  const Icon = SUBJECT_ICONS[subject.kind];
  const name = nameSubject(subject);
  return (
    <Table.Tr>
      <Table.Td>
        <Group gap={8} wrap="nowrap">
          <Icon size={14} style={{ flex: 'none' }} />
          <div>
            <Text fw={500} miw="5rem" className="wraps-anywhere">
              {name}
            </Text>
            {subject.kind === 'group' && (
              <Text size="xs" c="dimmed">
                group
              </Text>
            )}
          </div>
        </Group>
      </Table.Td>
      <Table.Td>
        <Text c={expired ? 'dimmed' : undefined} td={expired ? 'line-through' : undefined}>
          {rightsText(grant.rights)}
        </Text>
        <Expiry grant={grant} />
      </Table.Td>
      <Table.Td miw="8rem">
        <Text>{isEmpty(grant.effective) ? 'Nothing' : rightsText(grant.effective)}</Text>
        {isEmpty(grant.effective) && !expired && (
          <Text size="xs" c="dimmed">
            Disabled, or not a member
          </Text>
        )}
        {addingSources(grant).map((source) => (
          <Text key={originText(source)} size="xs" c="dimmed">
            {rightsText(source.rights)} from {originText(source)}
          </Text>
        ))}
      </Table.Td>
      <Table.Td>
        {!readOnly && (
          <Group gap={2} justify="flex-end" wrap="nowrap">
            <ActionIcon aria-label={`Edit the grant to ${name}`} onClick={() => onEdit(subject)}>
              <Pencil size={14} />
            </ActionIcon>
            <ActionIcon
              aria-label={`Remove the grant to ${name}`}
              onClick={() => onRemove(subject)}
            >
              <Trash2 size={14} />
            </ActionIcon>
          </Group>
        )}
      </Table.Td>
    </Table.Tr>
  );
}

export function GrantTable({ grants, ...actions }: Actions & { grants: Grant[] }): ReactNode {
  return (
    <Paper withBorder bg="transparent">
      <Table horizontalSpacing={8}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Who</Table.Th>
            <Table.Th>This grant</Table.Th>
            <Table.Th>Effective</Table.Th>
            <Table.Th>
              <VisuallyHidden>Actions</VisuallyHidden>
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {grants.map((grant) => (
            <GrantRow key={subjectKey(grant.subject)} grant={grant} {...actions} />
          ))}
        </Table.Tbody>
      </Table>
    </Paper>
  );
}

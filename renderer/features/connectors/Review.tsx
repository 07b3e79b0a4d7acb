import { Button, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { isRefusal } from '#renderer/app/client.ts';
import { change, useRead } from '#renderer/app/queries.ts';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import type { PickedFile } from '#shared/bridge.ts';
import type { Approval, InspectionReport } from '#shared/contract/definitions.ts';
import type { SetAsideTool } from '#shared/manifest.ts';
import { Report } from '../inspector/Report.tsx';
import { SetAside } from './SetAside.tsx';

export interface Candidate extends PickedFile {
  setAside?: SetAsideTool[];
}

function wording(
  { valid, approved }: InspectionReport,
  isDisabled: boolean,
): { action: string; effect: string } {
  if (!valid) return { action: 'Approve', effect: 'Fix the problems, then try again.' };
  if (!approved) return { action: 'Approve', effect: 'Approving starts and contacts nothing.' };
  if (!approved.identical) {
    const enabling = isDisabled ? ' It is enabled again.' : '';
    return {
      action: 'Update connector',
      effect: `Its connections are checked against the new version.${enabling}`,
    };
  }
  if (isDisabled) return { action: 'Enable connector', effect: 'It is disabled at present.' };
  return { action: 'Continue', effect: 'It is approved already, so nothing changes.' };
}

interface Props {
  candidate: Candidate;
  report: InspectionReport;
  onBack: () => void;
  /** For a draft, whose text can still be changed. */
  onEdit?: () => void;
  /** The approved version changed during the review, so the report must be made again. */
  onOutdated: () => Promise<void>;
  onApproved: (approval: Approval) => void;
}

export function Review(props: Props): ReactNode {
  const { candidate, report, onBack, onEdit, onOutdated, onApproved } = props;
  const { text, setAside = [] } = candidate;
  const { approved, manifest, valid } = report;
  const definitions = useRead('definition.list', {}).data?.definitions;
  const isDisabled = definitions?.find(({ key }) => key === manifest?.key)?.enabled === false;
  const isUpdate = approved !== null && !approved.identical;
  const { action, effect } = wording(report, isDisabled);

  const approve = useAction(async () => {
    try {
      onApproved(
        await (isUpdate
          ? change('definition.update', { text, revision: approved.revision })
          : change('definition.register', { text })),
      );
    } catch (error) {
      if (isRefusal(error, 'stale', 'conflict', 'not_found')) await onOutdated();
      throw error;
    }
  });

  return (
    <Stack gap="lg">
      <Report source={candidate.name} report={report}>
        {isUpdate && (
          <Notice tone="warning" title="This key is approved with other content">
            Read the changes below. The approved version stays until you update it.
          </Notice>
        )}
        <SetAside tools={setAside} />
      </Report>
      <Stack className="sticky-actions" gap="xs">
        <ErrorNotice error={approve.error} />
        <Group gap="xs">
          <Text c="dimmed" flex={1}>
            {effect}
          </Text>
          <Button variant="default" onClick={onBack}>
            Back
          </Button>
          {onEdit && (
            <Button variant="default" onClick={onEdit}>
              Edit the draft
            </Button>
          )}
          <Button disabled={!valid} loading={approve.pending} onClick={() => approve.run()}>
            {action}
          </Button>
        </Group>
      </Stack>
    </Stack>
  );
}

import { Button, Group, Text } from '@mantine/core';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call } from '#renderer/app/queries.ts';
import { saveFile } from '#renderer/ui/download.ts';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import { asText } from '#renderer/ui/as-text.ts';
import type { Referral } from '#shared/contract/health.ts';
import { placeOf, type SectionProps } from './section.ts';

/** Tells someone who may not accept drift how to get it accepted. */
export function DriftReferral({
  referral,
  ...subject
}: SectionProps & { referral: Referral }): ReactNode {
  const [warning, setWarning] = useState<string | null>(null);
  const saving = useAction(async () => {
    const proposal = await call('connection.propose', placeOf(subject));
    saveFile(`${proposal.manifest.key}.json`, [`${asText(proposal.manifest)}\n`]);
    setWarning(proposal.warning);
  });
  return (
    <>
      <Group wrap="nowrap" align="flex-start">
        <Text fw={500} flex={1} miw={0}>
          {referral.remedy}
        </Text>
        {referral.byManifest && (
          <Button
            variant="default"
            leftSection={<Download size={14} />}
            loading={saving.pending}
            onClick={() => void saving.run()}
          >
            Save as manifest
          </Button>
        )}
      </Group>
      <ErrorNotice error={saving.error} />
      {warning && <Notice tone="warning">{warning}</Notice>}
    </>
  );
}

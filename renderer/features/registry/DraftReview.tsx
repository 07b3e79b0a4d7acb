import { Stack, Textarea } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { call } from '#renderer/app/queries.ts';
import { Notice } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { toastError } from '#renderer/ui/toast.ts';
import type { InspectionReport } from '#shared/contract/definitions.ts';
import type { PackageDraft } from '#shared/contract/registry.ts';
import { ConnectForm } from '../connections/lanes/ConnectForm.tsx';
import type { LaneProps } from '../connections/lanes/lane.ts';
import { Review } from '../connectors/Review.tsx';

export interface Draft extends PackageDraft {
  name: string;
  report: InspectionReport;
}

interface Props extends LaneProps {
  draft: Draft;
  /** Null goes back. */
  onChange: (draft: Draft | null) => void;
}

/** The owner's review of a drafted manifest, which then goes straight on to connect it. */
export function DraftReview({ draft, onChange, scope, onAdded }: Props): ReactNode {
  const [connector, setConnector] = useState<string | null>(null);
  const onBack = (): void => onChange(null);
  if (connector) return <ConnectForm {...{ connector, scope, onAdded, onBack }} />;

  async function inspect(text: string): Promise<void> {
    onChange({ ...draft, text, report: await call('manifest.inspect', { text }) });
  }

  return (
    <Stack>
      {draft.notes.map((note) => (
        <Notice key={note} tone="warning">
          <ServerText>{note}</ServerText>
        </Notice>
      ))}
      <details>
        <summary>Edit the draft</summary>
        <Textarea
          aria-label="Draft manifest"
          description="The review follows when you leave this box."
          rows={12}
          spellCheck={false}
          styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
          defaultValue={draft.text}
          onBlur={(event) => inspect(event.target.value).catch(toastError)}
        />
      </details>
      <Review
        candidate={draft}
        report={draft.report}
        onBack={onBack}
        onOutdated={() => inspect(draft.text)}
        onApproved={({ key }) => setConnector(key)}
      />
    </Stack>
  );
}

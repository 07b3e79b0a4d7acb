import { Button, Group, Stack, Textarea } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { call } from '#renderer/app/queries.ts';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import type { InspectionReport } from '#shared/contract/definitions.ts';
import type { PackageDraft } from '#shared/contract/registry.ts';
import { ConnectForm } from '../connections/lanes/ConnectForm.tsx';
import type { LaneProps } from '../connections/lanes/lane.ts';
import { Review } from '../connectors/Review.tsx';

export interface Draft extends PackageDraft {
  name: string;
  report: InspectionReport;
}

interface EditorProps {
  saved: string;
  onReview: (text: string) => Promise<void>;
  onCancel: () => void;
}

/** Takes the review's place, so that what is approved is always what was last typed. */
function DraftEditor({ saved, onReview, onCancel }: EditorProps): ReactNode {
  const [text, setText] = useState(saved);
  const review = useAction(onReview);
  return (
    <>
      <Textarea
        label="Draft manifest"
        rows={18}
        autoFocus
        spellCheck={false}
        styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <ErrorNotice error={review.error} />
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={onCancel}>
          Cancel
        </Button>
        <Button loading={review.pending} onClick={() => review.run(text)}>
          Review
        </Button>
      </Group>
    </>
  );
}

interface Props extends LaneProps {
  draft: Draft;
  /** Null goes back. */
  onChange: (draft: Draft | null) => void;
}

/** The owner's review of a drafted manifest, which then goes straight on to connect it. */
export function DraftReview({ draft, onChange, scope, onAdded }: Props): ReactNode {
  const [connector, setConnector] = useState<string | null>(null);
  const [isEditing, setEditing] = useState(false);
  const onBack = (): void => onChange(null);
  if (connector) return <ConnectForm {...{ connector, scope, onAdded, onBack }} />;

  async function inspect(text: string): Promise<void> {
    onChange({ ...draft, text, report: await call('manifest.inspect', { text }) });
    setEditing(false);
  }

  return (
    <Stack>
      {draft.notes.map((note) => (
        <Notice key={note} tone="warning">
          <ServerText>{note}</ServerText>
        </Notice>
      ))}
      {isEditing ? (
        <DraftEditor saved={draft.text} onReview={inspect} onCancel={() => setEditing(false)} />
      ) : (
        <Review
          candidate={draft}
          report={draft.report}
          onBack={onBack}
          onEdit={() => setEditing(true)}
          onOutdated={() => inspect(draft.text)}
          onApproved={({ key }) => setConnector(key)}
        />
      )}
    </Stack>
  );
}

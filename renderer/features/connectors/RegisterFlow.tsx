import { SegmentedControl, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { call } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { Notice } from '#renderer/ui/Notice.tsx';
import { toast } from '#renderer/ui/toast.ts';
import type { Approval, InspectionReport } from '#shared/contract/definitions.ts';
import { count } from '#shared/words.ts';
import { ManifestPicker } from '../inspector/ManifestPicker.tsx';
import { AskOwner } from './AskOwner.tsx';
import { Capture } from './Capture.tsx';
import { type Candidate, Review } from './Review.tsx';

const SOURCES = [
  { value: 'manifest', label: 'From a manifest' },
  { value: 'command', label: 'From a command' },
  { value: 'url', label: 'From a URL' },
] as const;

type Source = (typeof SOURCES)[number]['value'];

function describe({ key, outcome, misfits }: Approval): string {
  if (outcome === 'created') return `Approved ${key}.`;
  if (outcome === 'unchanged') return `${key} was approved already. Nothing changed.`;
  return misfits > 0
    ? `Updated ${key}. ${count(misfits, 'connection')} must be fixed to fit it.`
    : `Updated ${key}.`;
}

/** Pick or capture a manifest, review it, approve it. It belongs inside a dialog. */
export function RegisterFlow({ onApproved }: { onApproved: (key: string) => void }): ReactNode {
  const { account } = useViewer();
  const [source, setSource] = useState<Source>('manifest');
  // Not a live read: an update must carry the revision whose diff was on screen.
  const [review, setReview] = useState<{ candidate: Candidate; report: InspectionReport } | null>(
    null,
  );
  if (!account.isOwner)
    return (
      <Notice>
        <AskOwner />
      </Notice>
    );

  async function inspect(candidate: Candidate): Promise<void> {
    setReview({ candidate, report: await call('manifest.inspect', { text: candidate.text }) });
  }

  function finish(approval: Approval): void {
    toast(describe(approval));
    onApproved(approval.key);
  }

  return (
    <>
      {review && (
        <Review
          {...review}
          onBack={() => setReview(null)}
          onOutdated={() => inspect(review.candidate)}
          onApproved={finish}
        />
      )}
      {/* Kept mounted, so that going back loses nothing that was typed. */}
      <div hidden={review !== null}>
        <Stack>
          <SegmentedControl<Source>
            fullWidth
            aria-label="Source"
            data={[...SOURCES]}
            value={source}
            onChange={setSource}
          />
          {source === 'manifest' ? (
            <ManifestPicker submitLabel="Review" onPick={inspect} />
          ) : (
            <Capture key={source} from={source} onCapture={inspect} />
          )}
        </Stack>
      </div>
    </>
  );
}

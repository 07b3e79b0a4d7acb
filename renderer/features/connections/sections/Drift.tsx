import { Button, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change, useChange, useRead } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { ToolsDiffView } from '#renderer/ui/Diff.tsx';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import type { ToolsDiff } from '#shared/manifest.ts';
import { count } from '#shared/words.ts';
import { ToolChoices } from '../ToolChoices.tsx';
import { DriftReferral } from './DriftReferral.tsx';
import { placeOf, type SectionProps } from './section.ts';

const CONSEQUENCE = 'Each is withheld until it is accepted. Other tools keep working.';

interface Review {
  diff: ToolsDiff;
  listing: string;
}

function kindsOf({ added, changed, removed }: ToolsDiff): Map<string, string> {
  return new Map([
    ...added.map(({ name }) => [name, 'New'] as const),
    ...changed.map(({ name }) => [name, 'Changed'] as const),
    ...removed.map((name) => [name, 'Removed'] as const),
  ]);
}

function tally({ added, changed, removed }: ToolsDiff): string {
  return Object.entries({ new: added, changed, removed })
    .filter(([, tools]) => tools.length > 0)
    .map(([kind, tools]) => `${tools.length} ${kind}`)
    .join(', ');
}

function ChooseChanges(props: SectionProps & Review & { onClose: () => void }): ReactNode {
  const { diff, listing, onClose } = props;
  const [tools, setTools] = useState<string[]>([]);
  const kinds = kindsOf(diff);
  return (
    <FormDialog
      title="Choose changes to accept"
      submitLabel={`Accept ${count(tools.length, 'change')}`}
      disabled={tools.length === 0}
      onSubmit={() => change('connection.accept', { ...placeOf(props), listing, tools })}
      onClose={onClose}
    >
      <ToolChoices names={[...kinds.keys()]} notes={kinds} chosen={tools} onChange={setTools} />
    </FormDialog>
  );
}

function DriftReview(props: SectionProps): ReactNode {
  const { configuration, driftCount } = props.connection;
  const { account } = useViewer();
  const mayRead = configuration !== null || account.isOwner;
  const { data: drift } = useRead('connection.drift', mayRead ? placeOf(props) : null);
  const accept = useChange('connection.accept');
  // Kept as it was shown, so that a listing that arrives meanwhile is not accepted unseen.
  const [review, setReview] = useState<Review | null>(null);
  // So it is at the first test, where the connector declares no tools.
  const areAllNew = drift?.diff.added.length === driftCount;
  const title = areAllNew
    ? `The server lists ${count(driftCount, 'new tool')}`
    : `The server has changed ${count(driftCount, 'tool')}`;

  if (!drift?.listing) {
    return (
      <Notice tone="warning" title={title}>
        {CONSEQUENCE} {!configuration && 'Ask an admin of this Brain for a review.'}
      </Notice>
    );
  }
  const { diff, listing, mayAccept, referral } = drift;
  const actions = (
    <>
      {driftCount > 1 && (
        <Button variant="default" onClick={() => setReview({ diff, listing })}>
          Choose…
        </Button>
      )}
      <Button
        loading={accept.pending}
        onClick={() => void accept.run({ ...placeOf(props), listing })}
      >
        {driftCount > 1 ? 'Accept all' : 'Accept'}
      </Button>
    </>
  );
  return (
    <div className="connection-drift">
      <Section
        title={title}
        description={areAllNew ? CONSEQUENCE : `${tally(diff)}. ${CONSEQUENCE}`}
        actions={mayAccept && actions}
      >
        {referral && <DriftReferral {...props} referral={referral} />}
        {!mayAccept && !referral && (
          <Text fw={500}>Nothing can be accepted while this Brain is archived.</Text>
        )}
        <ErrorNotice error={accept.error} />
        <div className="connection-drift-diff" role="group" aria-label="Changes" tabIndex={0}>
          <ToolsDiffView diff={diff} />
        </div>
      </Section>
      {review && mayAccept && (
        <ChooseChanges {...props} {...review} onClose={() => setReview(null)} />
      )}
    </div>
  );
}

export function Drift(props: SectionProps): ReactNode {
  return props.connection.driftCount > 0 && <DriftReview {...props} />;
}

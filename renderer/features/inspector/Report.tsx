import type { ReactNode } from 'react';
import { DetailHeader, Section } from '#renderer/ui/Detail.tsx';
import { ManifestDiffView } from '#renderer/ui/Diff.tsx';
import { Description } from '#renderer/ui/Folded.tsx';
import { Notice, ProblemList } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { InspectionReport } from '#shared/contract/definitions.ts';
import { count } from '#shared/words.ts';
import { ManifestView, Warnings } from './ManifestView.tsx';

interface Props {
  /** Where the manifest came from: a file's name, for instance. */
  source: string;
  report: InspectionReport;
  /** More notices, shown with the report's own. */
  children?: ReactNode;
}

export function Report({ source, report, children }: Props): ReactNode {
  const { valid, manifest, problems, warnings, approved, toolCount } = report;
  const facts = [manifest?.key, manifest && count(toolCount, 'tool'), manifest?.name && source];
  return (
    <>
      <DetailHeader
        title={manifest?.name ?? source}
        subtitle={<ServerText>{facts.filter(Boolean).join(' · ')}</ServerText>}
        status={
          valid ? (
            <Status tone="good">Valid manifest</Status>
          ) : (
            <Status tone="bad">Not valid</Status>
          )
        }
      />
      <Description>{manifest?.description}</Description>
      {!valid && (
        <Notice tone="bad" title={`${count(problems.length, 'problem')} to fix`}>
          <ProblemList problems={problems} />
        </Notice>
      )}
      {approved?.identical && <Notice tone="good" title="Identical to the approved version" />}
      {children}
      <Warnings warnings={warnings} />
      {approved && !approved.identical && (
        <Section title="Changes from the approved version">
          <ManifestDiffView diff={approved.diff} />
        </Section>
      )}
      {manifest && <ManifestView manifest={manifest} toolCount={toolCount} />}
    </>
  );
}

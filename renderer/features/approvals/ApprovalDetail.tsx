import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { DetailHeader, Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { Approval } from '#shared/contract/calls.ts';
import { Decision } from './Decision.tsx';
import { TimeLeft } from './TimeLeft.tsx';

const COVERS: Record<Approval['covers'], string> = {
  call: 'This call only',
  session: 'This call, and later calls of this tool in the same session or run, with any arguments',
};

interface Props {
  approval: Approval;
  onDecided: () => void;
}

export function ApprovalDetail({ approval, onDecided }: Props): ReactNode {
  const { actor, device, brain, connection, tool, exposedName, covers, expiresAt } = approval;
  const origin = approval.workflowId
    ? 'None: a run of a Workflow, which any admin of the Brain may decide'
    : 'None: the app or the command line';
  return (
    <>
      <DetailHeader
        title={exposedName}
        subtitle="Nothing has been sent. When the time runs out, the call is denied."
        status={
          <Status tone="warning">
            <TimeLeft until={expiresAt} />
          </Status>
        }
      />
      <Properties>
        <Property label="Who">
          <ServerText>{actor}</ServerText>
        </Property>
        <Property label="Device">
          <ServerText>{device?.name ?? origin}</ServerText>
        </Property>
        <Property label="Tool">
          <code>
            <ServerText>{tool}</ServerText>
          </code>
        </Property>
        <Property label="Connection">
          <ServerText>{connection.name}</ServerText>{' '}
          <Text span c="dimmed">
            in <ServerText>{brain.name}</ServerText>
          </Text>
        </Property>
        <Property label="Allowing covers">{COVERS[covers]}</Property>
      </Properties>
      <Section title="Arguments" description="All of them, as the server will get them.">
        <div className="approval-arguments">
          <CodeBlock label="arguments">{JSON.stringify(approval.arguments, null, 2)}</CodeBlock>
        </div>
      </Section>
      <Decision key={approval.id} approval={approval} onDecided={onDecided} />
    </>
  );
}

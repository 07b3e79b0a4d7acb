import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { teamUrl } from '#renderer/app/client.ts';
import { link } from '#renderer/app/route.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Section } from '#renderer/ui/Detail.tsx';
import type { Named } from '#shared/contract/fields.ts';
import { ConnectButton } from '../hosts/ConnectButton.tsx';
import { hostCommand } from './example.ts';

const NOUNS = { profile: 'tool group', agent: 'Agent' };

interface Props {
  kind: keyof typeof NOUNS;
  subject: Named & { environment?: Named | null };
}

/** How the viewer gets a tool group or an Agent into a host. */
export function UseInHost({ kind, subject }: Props): ReactNode {
  const brain = useBrain();
  const { account } = useViewer();
  if (brain.archived) return null;

  // Only the installation owner may edit the hosts' files, and a team's hosts are elsewhere.
  if (account.isOwner && !teamUrl) {
    return (
      <Section
        title="Use it"
        description={`A host gets a device that reaches only this ${NOUNS[kind]}.`}
        actions={<ConnectButton kind={kind} subject={subject} />}
      >
        {null}
      </Section>
    );
  }
  const command = hostCommand({
    [kind]: subject.id,
    brain: brain.id,
    environment: subject.environment?.id,
  });
  return (
    <Section
      title="Use it"
      description="Pair your machine once. Then give a host this command as its MCP server."
      actions={
        <Button component="a" variant="default" href={link('devices')}>
          Go to Devices
        </Button>
      }
    >
      <CodeBlock label="command">{command}</CodeBlock>
    </Section>
  );
}

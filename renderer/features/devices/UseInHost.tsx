import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { teamUrl } from '#renderer/app/client.ts';
import { link } from '#renderer/app/route.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { ConnectButton } from '../hosts/ConnectButton.tsx';
import type { Offer } from '../hosts/offers.ts';
import { HostCommand } from './HostCommand.tsx';

const NOUNS = { profile: 'tool group', agent: 'Agent' };

interface Props {
  kind: Offer['kind'];
  subject: Omit<Offer, 'kind'>;
}

/** How the viewer gets a tool group or an Agent into a host. */
export function UseInHost({ kind, subject }: Props): ReactNode {
  const brain = useBrain();
  const { account } = useViewer();
  if (brain.archived) return null;

  // Outside a team, connecting edits the hosts' files, which only the installation owner may.
  if (account.isOwner || teamUrl) {
    return (
      <Section
        title="Use it"
        description={
          teamUrl
            ? `When you pair your machine, you can limit it to this ${NOUNS[kind]}.`
            : `A host gets a device that reaches only this ${NOUNS[kind]}.`
        }
        actions={<ConnectButton kind={kind} subject={subject} />}
      >
        {null}
      </Section>
    );
  }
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
      <HostCommand offer={{ ...subject, kind }} />
    </Section>
  );
}

import type { ReactNode } from 'react';
import { useBrain } from '#renderer/app/viewer.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { EnvironmentField } from './EnvironmentField.tsx';
import { type Offer, offerOptions } from './offers.ts';

interface Props {
  offer: Offer;
  /** How the host starts `braincat mcp`. The options that name the offer are added to it. */
  launch: { command: string; args: string[] };
}

/** An entry for a person to paste into a host's config. */
export function PastedEntry({ offer, launch }: Props): ReactNode {
  const brain = useBrain();

  function entry(placed: Offer): ReactNode {
    const args = [...launch.args, ...offerOptions(brain, placed)];
    const config = { mcpServers: { braincat: { ...launch, args } } };
    return <CodeBlock label="entry">{JSON.stringify(config, null, 2)}</CodeBlock>;
  }

  return <EnvironmentField offer={offer}>{entry}</EnvironmentField>;
}

import type { ReactNode } from 'react';
import { useBrain } from '#renderer/app/viewer.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { EnvironmentField } from '../hosts/EnvironmentField.tsx';
import { type Offer, offerOptions } from '../hosts/offers.ts';
import { deviceCommand } from './example.ts';

/** What a host runs to get a tool group or an Agent. */
export function HostCommand({ offer }: { offer: Offer }): ReactNode {
  const brain = useBrain();
  return (
    <EnvironmentField offer={offer}>
      {(placed) => (
        <CodeBlock label="command">
          {deviceCommand(`mcp ${offerOptions(brain, placed).join(' ')}`)}
        </CodeBlock>
      )}
    </EnvironmentField>
  );
}

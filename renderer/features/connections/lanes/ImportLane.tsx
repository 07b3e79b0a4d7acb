import { type ReactNode, useState } from 'react';
import { RegisterFlow } from '../../connectors/RegisterFlow.tsx';
import { ConnectForm } from './ConnectForm.tsx';
import type { LaneProps } from './lane.ts';

/** Approves a connector, then goes straight on to connect it. */
export function ImportLane({ scope, onAdded }: LaneProps): ReactNode {
  const [connector, setConnector] = useState<string | null>(null);
  if (!connector) return <RegisterFlow onApproved={setConnector} />;
  return <ConnectForm {...{ connector, scope, onAdded }} onBack={() => setConnector(null)} />;
}

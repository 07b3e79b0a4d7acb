import { Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useViewer } from '#renderer/app/viewer.ts';
import { RegisterFlow } from '../../connectors/RegisterFlow.tsx';
import { ImportFlow } from '../../hosts/import/ImportFlow.tsx';
import { ImportOffer } from '../../hosts/import/ImportOffer.tsx';
import { ConnectForm } from './ConnectForm.tsx';
import type { LaneProps } from './lane.ts';

/** Imports hosts' configs, or approves a connector and goes straight on to connect it. */
export function ImportLane({ scope, onAdded, onClose }: LaneProps): ReactNode {
  const { account } = useViewer();
  const [isFromHosts, setFromHosts] = useState(false);
  const [connector, setConnector] = useState<string | null>(null);
  if (isFromHosts) return <ImportFlow onDone={onClose} />;
  if (connector) {
    return <ConnectForm {...{ connector, scope, onAdded }} onBack={() => setConnector(null)} />;
  }
  return (
    <Stack>
      {account.isOwner && !scope.personal && <ImportOffer onAccept={() => setFromHosts(true)} />}
      <RegisterFlow onApproved={setConnector} />
    </Stack>
  );
}

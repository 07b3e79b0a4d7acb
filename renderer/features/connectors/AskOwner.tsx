import type { ReactNode } from 'react';
import { useViewer } from '#renderer/app/viewer.ts';

export function AskOwner(): ReactNode {
  const { owner } = useViewer();
  return (
    <>
      Only the installation owner registers connectors. Ask <b>{owner}</b> to approve the one you
      need.
    </>
  );
}

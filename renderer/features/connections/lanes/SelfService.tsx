import { Button } from '@mantine/core';
import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';
import type { LaneProps } from './lane.ts';

/** Shows a lane that adds new servers, or says why the viewer cannot use it. */
export function SelfService({
  onLane,
  children,
}: Pick<LaneProps, 'onLane'> & { children: ReactNode }): ReactNode {
  const { isOwner } = useViewer().account;
  const { data: policy } = useRead('policy.get', {});
  if (isOwner || policy?.selfService !== false) return children;
  return (
    <EmptyState
      icon={ShieldCheck}
      title="The installation owner adds new servers"
      action={<Button onClick={() => onLane('registered')}>Use a registered connector</Button>}
    >
      Self-service is off. Ask the owner for the server that you need.
    </EmptyState>
  );
}

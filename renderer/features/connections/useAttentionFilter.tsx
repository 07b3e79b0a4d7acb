import { Checkbox } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useRoute } from '#renderer/app/route.ts';
import type { ConnectionSummary } from '#shared/contract/connections.ts';
import { needsAttention } from './ConnectionStatus.tsx';
import { goToConnection, type Scope } from './scope.ts';

/** A list no longer than this is taken in at a glance. */
const SHORT_LIST = 8;

interface AttentionFilter {
  control: ReactNode;
  shown: ConnectionSummary[];
}

/** Narrows a long list to the connections that need attention. */
export function useAttentionFilter(scope: Scope, all: ConnectionSummary[]): AttentionFilter {
  const { item } = useRoute();
  const [isOn, setOn] = useState(false);
  const troubled = all.filter(needsAttention);
  const isOffered = all.length > SHORT_LIST && troubled.length > 0;
  if (isOn && !isOffered) setOn(false);

  function toggle(): void {
    setOn(!isOn);
    if (!isOn) goToConnection(scope, troubled[0]?.id);
  }

  const label = `Needs attention (${troubled.length})`;
  return {
    control: isOffered && <Checkbox size="xs" label={label} checked={isOn} onChange={toggle} />,
    // The open one stays listed when it has just been mended.
    shown: all.filter((each) => !isOn || needsAttention(each) || each.id === item),
  };
}

import { VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import './approvals.css';

export function ApprovalsBadge(): ReactNode {
  const waiting = useRead('calls.state', {}).data?.pendingApprovals;
  if (!waiting) return null;
  return (
    <span className="approvals-badge">
      {waiting}
      <VisuallyHidden> waiting</VisuallyHidden>
    </span>
  );
}

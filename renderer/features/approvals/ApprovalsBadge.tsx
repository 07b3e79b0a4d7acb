import type { ReactNode } from 'react';

export function ApprovalsBadge(): ReactNode {
  return null;
}

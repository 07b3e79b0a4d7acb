import type { ReactNode } from 'react';
import { Page } from '#renderer/ui/Page.tsx';

export function ApprovalsPage(): ReactNode {
  return <Page title="Approvals">{null}</Page>;
}

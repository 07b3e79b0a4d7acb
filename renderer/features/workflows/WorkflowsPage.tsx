import type { ReactNode } from 'react';
import { Page } from '#renderer/ui/Page.tsx';

export function WorkflowsPage(): ReactNode {
  return <Page title="Workflows">{null}</Page>;
}

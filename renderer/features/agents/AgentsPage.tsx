import type { ReactNode } from 'react';
import { Page } from '#renderer/ui/Page.tsx';

export function AgentsPage(): ReactNode {
  return <Page title="Agents">{null}</Page>;
}

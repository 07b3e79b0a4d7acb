import type { ReactNode } from 'react';
import { Page } from '#renderer/ui/Page.tsx';

export function ActivityPage(): ReactNode {
  return <Page title="Activity">{null}</Page>;
}

import type { ReactNode } from 'react';
import { Page } from '#renderer/ui/Page.tsx';

export function HostsPage(): ReactNode {
  return <Page title="Hosts">{null}</Page>;
}

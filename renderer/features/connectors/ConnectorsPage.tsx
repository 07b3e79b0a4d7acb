import type { ReactNode } from 'react';
import { Page } from '#renderer/ui/Page.tsx';

export function ConnectorsPage(): ReactNode {
  return <Page title="Connectors">{null}</Page>;
}

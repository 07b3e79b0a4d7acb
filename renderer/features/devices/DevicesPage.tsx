import type { ReactNode } from 'react';
import { Page } from '#renderer/ui/Page.tsx';

export function DevicesPage(): ReactNode {
  return <Page title="Devices">{null}</Page>;
}

import type { ReactNode } from 'react';
import { Page } from '#renderer/ui/Page.tsx';

export function AccessPage(): ReactNode {
  return <Page title="Access">{null}</Page>;
}

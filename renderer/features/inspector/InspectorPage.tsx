import type { ReactNode } from 'react';
import { Page } from '#renderer/ui/Page.tsx';

export function InspectorPage(): ReactNode {
  return <Page title="Inspector">{null}</Page>;
}

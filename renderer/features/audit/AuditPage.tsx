import type { ReactNode } from 'react';
import { Page } from '#renderer/ui/Page.tsx';

export function AuditPage(): ReactNode {
  return <Page title="Audit">{null}</Page>;
}

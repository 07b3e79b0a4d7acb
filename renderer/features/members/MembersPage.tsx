import type { ReactNode } from 'react';
import { Page } from '#renderer/ui/Page.tsx';

export function MembersPage(): ReactNode {
  return <Page title="Members">{null}</Page>;
}

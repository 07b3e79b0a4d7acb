import type { ReactNode } from 'react';
import { Page } from '#renderer/ui/Page.tsx';

export function ProfilesPage(): ReactNode {
  return <Page title="Tool groups">{null}</Page>;
}

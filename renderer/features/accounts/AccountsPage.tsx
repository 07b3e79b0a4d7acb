import type { ReactNode } from 'react';
import { Page } from '#renderer/ui/Page.tsx';

export function AccountsPage(): ReactNode {
  return <Page title="Accounts">{null}</Page>;
}

import type { ReactNode } from 'react';

export function VaultPanel(): ReactNode {
  return null;
}

import type { ReactNode } from 'react';

export function ProviderPanel(): ReactNode {
  return null;
}

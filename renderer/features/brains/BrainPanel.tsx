import type { ReactNode } from 'react';

export function BrainPanel(): ReactNode {
  return null;
}

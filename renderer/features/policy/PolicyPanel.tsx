import type { ReactNode } from 'react';

export function PolicyPanel(): ReactNode {
  return null;
}

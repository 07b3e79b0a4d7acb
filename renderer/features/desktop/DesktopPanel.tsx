import type { ReactNode } from 'react';

export function DesktopPanel(): ReactNode {
  return null;
}

import type { ReactNode } from 'react';

export function BackupPanel(): ReactNode {
  return null;
}

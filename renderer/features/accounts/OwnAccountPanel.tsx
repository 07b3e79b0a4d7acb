import type { ReactNode } from 'react';

export function OwnAccountPanel(): ReactNode {
  return null;
}

import type { ReactNode } from 'react';

export function RegistryPanel(): ReactNode {
  return null;
}

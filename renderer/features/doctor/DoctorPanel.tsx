import type { ReactNode } from 'react';

export function DoctorPanel(): ReactNode {
  return null;
}

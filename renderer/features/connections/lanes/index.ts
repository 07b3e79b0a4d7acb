import { Blocks, FileUp, type LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import { ImportLane } from './ImportLane.tsx';
import type { LaneProps } from './lane.ts';
import { RegisteredLane } from './RegisteredLane.tsx';

interface Lane {
  key: string;
  label: string;
  icon: LucideIcon;
  view: ComponentType<LaneProps>;
}

/** The ways to add a connection. The dialog opens on the first. */
export const LANES: [Lane, ...Lane[]] = [
  { key: 'registered', label: 'Registered connector', icon: Blocks, view: RegisteredLane },
  { key: 'import', label: 'Import', icon: FileUp, view: ImportLane },
];

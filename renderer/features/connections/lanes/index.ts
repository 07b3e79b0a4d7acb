import { Blocks, FileUp, LayoutGrid, Link, type LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import { ImportLane } from './ImportLane.tsx';
import type { LaneProps } from './lane.ts';
import { RegisteredLane } from './RegisteredLane.tsx';
import { CatalogLane } from './catalog/CatalogLane.tsx';
import { CustomLane } from './custom/CustomLane.tsx';

interface Lane {
  key: string;
  label: string;
  icon: LucideIcon;
  view: ComponentType<LaneProps>;
}

/** The ways to add a connection. The dialog opens on the first. */
export const LANES: [Lane, ...Lane[]] = [
  { key: 'catalog', label: 'Catalog', icon: LayoutGrid, view: CatalogLane },
  { key: 'custom', label: 'Custom URL', icon: Link, view: CustomLane },
  { key: 'registered', label: 'Registered connector', icon: Blocks, view: RegisteredLane },
  { key: 'import', label: 'Import', icon: FileUp, view: ImportLane },
];

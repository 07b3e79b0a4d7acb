import { Blocks, FileSearch, Layers, type LucideIcon, MonitorSmartphone, Plug } from 'lucide-react';
import type { ComponentType } from 'react';
import { type Section, SECTIONS } from '#shared/bridge.ts';
import { ConnectionsPage } from '../features/connections/ConnectionsPage.tsx';
import { ConnectorsPage } from '../features/connectors/ConnectorsPage.tsx';
import { DevicesPage } from '../features/devices/DevicesPage.tsx';
import { InspectorPage } from '../features/inspector/InspectorPage.tsx';
import { ProfilesPage } from '../features/profiles/ProfilesPage.tsx';
import type { Intent } from './intents.ts';
import type { Viewer } from './viewer.ts';

/** The sidebar's groups, in order. An empty one is not shown. */
export const GROUPS = ['Brain', 'Monitor', 'Team', 'Installation'] as const;

type Audience = (viewer: Viewer) => boolean;

export interface SectionEntry {
  label: string;
  icon: LucideIcon;
  group: (typeof GROUPS)[number];
  page: ComponentType;
  needsBrain?: boolean;
  /** Everyone, if left out. */
  isFor?: Audience;
  /** Shown at the end of its sidebar row. */
  badge?: ComponentType;
  /** What the palette offers to begin there. */
  commands?: { label: string; intent: Intent; isFor?: Audience }[];
}

const canChangeBrain: Audience = ({ brain, isAdmin }) => isAdmin && !brain?.archived;
const isOwner: Audience = ({ account }) => account.isOwner;

export const SECTION_TABLE: Record<Section, SectionEntry> = {
  connections: {
    label: 'Connections',
    icon: Plug,
    group: 'Brain',
    page: ConnectionsPage,
    needsBrain: true,
    commands: [{ label: 'Add connection', intent: 'addConnection', isFor: canChangeBrain }],
  },
  profiles: {
    label: 'Tool groups',
    icon: Layers,
    group: 'Brain',
    page: ProfilesPage,
    needsBrain: true,
    commands: [{ label: 'New tool group', intent: 'createProfile', isFor: canChangeBrain }],
  },
  connectors: {
    label: 'Connectors',
    icon: Blocks,
    group: 'Installation',
    page: ConnectorsPage,
    commands: [{ label: 'Register connector', intent: 'registerConnector', isFor: isOwner }],
  },
  devices: {
    label: 'Devices',
    icon: MonitorSmartphone,
    group: 'Installation',
    page: DevicesPage,
    commands: [{ label: 'Pair a device', intent: 'pairDevice' }],
  },
  inspector: {
    label: 'Inspector',
    icon: FileSearch,
    group: 'Installation',
    page: InspectorPage,
    commands: [{ label: 'Inspect a manifest', intent: 'inspectManifest' }],
  },
};

export function sectionsFor(viewer: Viewer): (SectionEntry & { id: Section })[] {
  const all = SECTIONS.map((id) => ({ id, ...SECTION_TABLE[id] }));
  return all.filter(({ isFor }) => isFor?.(viewer) ?? true);
}

import {
  Activity,
  AppWindow,
  Blocks,
  Bot,
  FileSearch,
  Grid3x3,
  IdCard,
  Inbox,
  Layers,
  type LucideIcon,
  MonitorSmartphone,
  Plug,
  ScrollText,
  Settings,
  Users,
  Workflow,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { type Section, SECTION_LABELS, SECTIONS } from '#shared/sections.ts';
import { AccessPage } from '../features/access/AccessPage.tsx';
import { AccountsPage } from '../features/accounts/AccountsPage.tsx';
import { ActivityPage } from '../features/activity/ActivityPage.tsx';
import { AgentsPage } from '../features/agents/AgentsPage.tsx';
import { ApprovalsBadge } from '../features/approvals/ApprovalsBadge.tsx';
import { ApprovalsPage } from '../features/approvals/ApprovalsPage.tsx';
import { AuditPage } from '../features/audit/AuditPage.tsx';
import { ConnectionsPage } from '../features/connections/ConnectionsPage.tsx';
import { ConnectorsPage } from '../features/connectors/ConnectorsPage.tsx';
import { DevicesPage } from '../features/devices/DevicesPage.tsx';
import { FirstHostBadge } from '../features/hosts/FirstHostBadge.tsx';
import { HostsPage } from '../features/hosts/HostsPage.tsx';
import { TeamHostsPage } from '../features/hosts/TeamHostsPage.tsx';
import { InspectorPage } from '../features/inspector/InspectorPage.tsx';
import { MembersPage } from '../features/members/MembersPage.tsx';
import { ProfilesPage } from '../features/profiles/ProfilesPage.tsx';
import { SettingsPage } from '../features/settings/SettingsPage.tsx';
import { WorkflowsPage } from '../features/workflows/WorkflowsPage.tsx';
import { teamUrl } from './client.ts';
import type { Intent } from './intents.ts';
import type { Viewer } from './viewer.ts';

/** The sidebar's groups, in order. An empty one is not shown. */
export const GROUPS = ['Brain', 'Monitor', 'Team', 'Installation', 'You'] as const;

type Audience = (viewer: Viewer) => boolean;

export interface SectionEntry {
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
    icon: Plug,
    group: 'Brain',
    page: ConnectionsPage,
    needsBrain: true,
    commands: [
      { label: 'Add connection', intent: 'addConnection', isFor: canChangeBrain },
      {
        label: 'Import servers from hosts',
        intent: 'importServers',
        isFor: (viewer) => !teamUrl && isOwner(viewer) && canChangeBrain(viewer),
      },
    ],
  },
  profiles: {
    icon: Layers,
    group: 'Brain',
    page: ProfilesPage,
    needsBrain: true,
    commands: [{ label: 'New tool group', intent: 'createProfile', isFor: canChangeBrain }],
  },
  agents: {
    icon: Bot,
    group: 'Brain',
    page: AgentsPage,
    needsBrain: true,
    commands: [{ label: 'New Agent', intent: 'createAgent', isFor: canChangeBrain }],
  },
  workflows: {
    icon: Workflow,
    group: 'Brain',
    page: WorkflowsPage,
    needsBrain: true,
    commands: [{ label: 'New Workflow', intent: 'createWorkflow', isFor: canChangeBrain }],
  },
  hosts: {
    icon: AppWindow,
    group: 'Brain',
    page: teamUrl ? TeamHostsPage : HostsPage,
    needsBrain: true,
    isFor: teamUrl ? undefined : isOwner,
    badge: FirstHostBadge,
  },
  approvals: {
    icon: Inbox,
    group: 'Monitor',
    page: ApprovalsPage,
    badge: ApprovalsBadge,
  },
  activity: {
    icon: Activity,
    group: 'Monitor',
    page: ActivityPage,
    needsBrain: true,
  },
  members: {
    icon: Users,
    group: 'Team',
    page: MembersPage,
    needsBrain: true,
  },
  access: {
    icon: Grid3x3,
    group: 'Team',
    page: AccessPage,
    needsBrain: true,
  },
  audit: {
    icon: ScrollText,
    group: 'Team',
    page: AuditPage,
    isFor: (viewer) => viewer.isAdmin || isOwner(viewer),
  },
  connectors: {
    icon: Blocks,
    group: 'Installation',
    page: ConnectorsPage,
    commands: [{ label: 'Register connector', intent: 'registerConnector', isFor: isOwner }],
  },
  devices: {
    icon: MonitorSmartphone,
    group: 'You',
    page: DevicesPage,
    commands: [{ label: 'Pair a device', intent: 'pairDevice' }],
  },
  accounts: {
    icon: IdCard,
    group: 'Installation',
    page: AccountsPage,
    isFor: isOwner,
  },
  inspector: {
    icon: FileSearch,
    group: 'Installation',
    page: InspectorPage,
    commands: [{ label: 'Inspect a manifest', intent: 'inspectManifest' }],
  },
  settings: {
    icon: Settings,
    group: 'You',
    page: SettingsPage,
  },
};

export type NamedSection = SectionEntry & { id: Section; label: string };

export function sectionOf(id: Section): NamedSection {
  return { id, label: SECTION_LABELS[id], ...SECTION_TABLE[id] };
}

export function sectionsFor(viewer: Viewer): NamedSection[] {
  return SECTIONS.map(sectionOf).filter(({ isFor }) => isFor?.(viewer) ?? true);
}

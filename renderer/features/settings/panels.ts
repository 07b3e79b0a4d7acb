import {
  AppWindow,
  Brain,
  DatabaseBackup,
  Fingerprint,
  Globe,
  LockKeyhole,
  type LucideIcon,
  ShieldCheck,
  Stethoscope,
  UserRound,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { desktop } from '#renderer/app/client.ts';
import type { Viewer } from '#renderer/app/viewer.ts';
import { OwnAccountPanel } from '../accounts/OwnAccountPanel.tsx';
import { BackupPanel } from '../backup/BackupPanel.tsx';
import { BrainPanel } from '../brains/BrainPanel.tsx';
import { DesktopPanel } from '../desktop/DesktopPanel.tsx';
import { DoctorPanel } from '../doctor/DoctorPanel.tsx';
import { ProviderPanel } from '../oidc/ProviderPanel.tsx';
import { PolicyPanel } from '../policy/PolicyPanel.tsx';
import { RegistryPanel } from '../registry/RegistryPanel.tsx';
import { VaultPanel } from '../vault/VaultPanel.tsx';

export interface Panel {
  id: string;
  label: string;
  about: string;
  icon: LucideIcon;
  content: ComponentType;
  /** Everyone, if left out. */
  isFor?: (viewer: Viewer) => boolean;
}

const isOwner = ({ account }: Viewer): boolean => account.isOwner;

const PANELS: Panel[] = [
  {
    id: 'account',
    label: 'Your account',
    about: 'Password and sign-in',
    icon: UserRound,
    content: OwnAccountPanel,
  },
  {
    id: 'brain',
    label: 'Brain',
    about: 'Name, environments, ownership',
    icon: Brain,
    content: BrainPanel,
    isFor: ({ brain }) => brain !== null,
  },
  {
    id: 'vault',
    label: 'Vault',
    about: 'Where credentials are kept',
    icon: LockKeyhole,
    content: VaultPanel,
  },
  {
    id: 'provider',
    label: 'Single sign-on',
    about: 'OIDC provider and groups',
    icon: Fingerprint,
    content: ProviderPanel,
    isFor: isOwner,
  },
  {
    id: 'policy',
    label: 'Policy',
    about: 'What members may add',
    icon: ShieldCheck,
    content: PolicyPanel,
    isFor: isOwner,
  },
  {
    id: 'desktop',
    label: 'Desktop',
    about: 'Tray and start at login',
    icon: AppWindow,
    content: DesktopPanel,
    isFor: () => desktop !== undefined,
  },
  {
    id: 'doctor',
    label: 'Doctor',
    about: 'What is wrong, and the remedy',
    icon: Stethoscope,
    content: DoctorPanel,
  },
  {
    id: 'registry',
    label: 'Community search',
    about: 'Registry mirror and Meilisearch',
    icon: Globe,
    content: RegistryPanel,
    isFor: isOwner,
  },
  {
    id: 'backup',
    label: 'Backup',
    about: 'Back up and restore',
    icon: DatabaseBackup,
    content: BackupPanel,
    isFor: isOwner,
  },
];

export function panelsFor(viewer: Viewer): Panel[] {
  return PANELS.filter(({ isFor }) => isFor?.(viewer) ?? true);
}

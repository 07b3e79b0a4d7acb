import { Menu, Text, UnstyledButton, useMantineColorScheme } from '@mantine/core';
import { useOs } from '@mantine/hooks';
import {
  ArrowLeftRight,
  Check,
  ChevronsUpDown,
  CircleUser,
  LogOut,
  Plus,
  Search,
  Settings,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Section } from '#shared/sections.ts';
import { NewBrainDialog } from '../features/brains/NewBrainDialog.tsx';
import { SwitchAccount } from '../features/session/SwitchAccount.tsx';
import { Monogram } from '../ui/Monogram.tsx';
import { COLOUR_SCHEMES, signOut, switchBrain } from './commands.ts';
import { openPalette } from './Palette.tsx';
import { link } from './route.ts';
import { GROUPS, sectionsFor } from './sections.ts';
import { useViewer } from './viewer.ts';

export function Sidebar({ current }: { current: Section }): ReactNode {
  const sections = sectionsFor(useViewer());
  const groups = GROUPS.filter((name) => sections.some(({ group }) => group === name));
  const shortcut = useOs() === 'macos' ? '⌘K' : 'Ctrl K';

  return (
    <aside className="sidebar" aria-label="Sidebar">
      <BrainSwitcher current={current} />
      <UnstyledButton className="sidebar-row" onClick={openPalette}>
        <Search size={16} />
        <Text span flex={1} inherit>
          Go to…
        </Text>
        <Text span size="xs" c="dimmed">
          {shortcut}
        </Text>
      </UnstyledButton>
      <nav aria-label="Sections">
        {groups.map((group) => (
          <div key={group}>
            <div className="sidebar-group">{group}</div>
            {sections
              .filter((section) => section.group === group)
              .map(({ id, label, icon: Icon, badge: Badge }) => (
                <a
                  key={id}
                  className="sidebar-row"
                  href={link(id)}
                  aria-current={id === current ? 'page' : undefined}
                >
                  <Icon size={16} />
                  <Text span flex={1} inherit>
                    {label}
                  </Text>
                  {Badge && <Badge />}
                </a>
              ))}
          </div>
        ))}
      </nav>
      <AccountMenu />
    </aside>
  );
}

function BrainSwitcher({ current }: { current: Section }): ReactNode {
  const { account, brain, brains } = useViewer();
  const [isCreating, setCreating] = useState(false);
  const title = brain?.name ?? 'No Brain';
  if (!brain && !account.isOwner)
    return (
      <Text fw={600} p={8}>
        Brain Catalogue
      </Text>
    );
  return (
    <>
      <Menu position="bottom-start" width={260}>
        <Menu.Target>
          <UnstyledButton className="sidebar-row" aria-label={`Brain: ${title}`}>
            <Monogram name={title} size={24} accent />
            <Text span flex={1} fw={600} truncate>
              {title}
            </Text>
            <ChevronsUpDown size={14} />
          </UnstyledButton>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Label>Your Brains</Menu.Label>
          {brains.map(({ id, name, role, archived }) => (
            <Menu.Item
              key={id}
              leftSection={<Monogram name={name} size={24} />}
              rightSection={id === brain?.id && <Check size={14} aria-label="Current" />}
              onClick={() => switchBrain(id, current)}
            >
              {name}{' '}
              <Text span size="xs" c="dimmed">
                {archived ? 'archived' : role}
              </Text>
            </Menu.Item>
          ))}
          <Menu.Divider />
          {brain && (
            <Menu.Item
              component="a"
              href={link('settings', 'brain')}
              leftSection={<Settings size={14} />}
            >
              Brain settings
            </Menu.Item>
          )}
          {account.isOwner && (
            <Menu.Item leftSection={<Plus size={14} />} onClick={() => setCreating(true)}>
              New Brain…
            </Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
      {isCreating && <NewBrainDialog onClose={() => setCreating(false)} />}
    </>
  );
}

function AccountMenu(): ReactNode {
  const { account } = useViewer();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const [isSwitching, setSwitching] = useState(false);
  return (
    <>
      <Menu position="top-start" width={200}>
        <Menu.Target>
          <UnstyledButton className="sidebar-row" aria-label={`Account: ${account.username}`}>
            <CircleUser size={16} />
            <Text span flex={1} inherit truncate>
              {account.username}
            </Text>
            <ChevronsUpDown size={14} />
          </UnstyledButton>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Label>Appearance</Menu.Label>
          {COLOUR_SCHEMES.map(({ value, label, icon: Icon }) => (
            <Menu.Item
              key={value}
              leftSection={<Icon size={14} />}
              rightSection={value === colorScheme && <Check size={14} aria-label="Current" />}
              onClick={() => setColorScheme(value)}
            >
              {label}
            </Menu.Item>
          ))}
          <Menu.Divider />
          <Menu.Item
            component="a"
            href={link('settings', 'account')}
            leftSection={<Settings size={14} />}
          >
            Your account
          </Menu.Item>
          <Menu.Item leftSection={<ArrowLeftRight size={14} />} onClick={() => setSwitching(true)}>
            Switch account…
          </Menu.Item>
          <Menu.Item leftSection={<LogOut size={14} />} onClick={signOut}>
            Sign out
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <SwitchAccount open={isSwitching} onClose={() => setSwitching(false)} />
    </>
  );
}

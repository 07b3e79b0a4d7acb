import { useMantineColorScheme } from '@mantine/core';
import { Spotlight, spotlight, type SpotlightActionData } from '@mantine/spotlight';
import { ArrowLeftRight, Layers, LogOut, type LucideIcon, Plug, Plus, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { COLOUR_SCHEMES, signOut, switchBrain } from './commands.ts';
import { begin } from './intents.ts';
import { useRead } from './queries.ts';
import { go, useRoute } from './route.ts';
import { sectionsFor } from './sections.ts';
import { useViewer } from './viewer.ts';

export const openPalette = spotlight.open;

function action(label: string, Icon: LucideIcon, onClick: () => void): SpotlightActionData {
  return { id: label, label, onClick, leftSection: <Icon size={16} /> };
}

export function Palette(): ReactNode {
  const viewer = useViewer();
  const { section } = useRoute();
  const { setColorScheme } = useMantineColorScheme();
  const [isOpen, setOpen] = useState(false);
  const inBrain = isOpen && viewer.brain ? { brain: viewer.brain.id } : null;
  const connections = useRead('connection.list', inBrain).data?.connections ?? [];
  const profiles = useRead('profile.list', inBrain).data?.profiles ?? [];
  const sections = sectionsFor(viewer);

  const groups: Record<string, SpotlightActionData[]> = {
    'Go to': sections.map(({ id, label, icon }) => action(label, icon, () => go(id))),
    Actions: sections
      .flatMap(({ commands }) => commands ?? [])
      .filter(({ isFor }) => isFor?.(viewer) ?? true)
      .map(({ label, intent }) => action(label, Plus, () => begin(intent))),
    Connections: connections.map(({ id, name }) => action(name, Plug, () => go('connections', id))),
    'Tool groups': profiles.map(({ id, name }) => action(name, Layers, () => go('profiles', id))),
    Brains: viewer.brains
      .filter(({ id }) => id !== viewer.brain?.id)
      .map(({ id, name }) =>
        action(`Switch to ${name}`, ArrowLeftRight, () => switchBrain(id, section)),
      ),
    Account: [
      ...COLOUR_SCHEMES.map(({ value, label, icon }) =>
        action(`${label} appearance`, icon, () => setColorScheme(value)),
      ),
      action('Sign out', LogOut, signOut),
    ],
  };

  return (
    <Spotlight
      actions={Object.entries(groups).map(([group, actions]) => ({
        group,
        actions: actions.map((entry) => ({ ...entry, id: `${group} ${entry.id}` })),
      }))}
      onSpotlightOpen={() => setOpen(true)}
      onSpotlightClose={() => setOpen(false)}
      tagsToIgnore={[]}
      scrollable
      maxHeight={420}
      overlayProps={{ backgroundOpacity: 0.45, blur: 0 }}
      radius={10}
      transitionProps={{ duration: 0 }}
      attributes={{ content: { 'aria-label': 'Command palette' } }}
      nothingFound="Nothing has that name."
      searchProps={{
        'aria-label': 'Search',
        placeholder: 'Go to a page, find a connection, run a command…',
        leftSection: <Search size={16} />,
      }}
    />
  );
}

import { useMantineColorScheme } from '@mantine/core';
import { Spotlight, spotlight, type SpotlightActionData } from '@mantine/spotlight';
import { ArrowLeftRight, LogOut, type LucideIcon, Plus, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Named } from '#shared/contract/fields.ts';
import type { Section } from '#shared/sections.ts';
import { goToConnection } from '../features/connections/scope.ts';
import { panelsFor } from '../features/settings/panels.ts';
import { COLOUR_SCHEMES, signOut, switchBrain } from './commands.ts';
import { begin } from './intents.ts';
import { useRead } from './queries.ts';
import { go, useRoute } from './route.ts';
import { sectionOf, sectionsFor } from './sections.ts';
import { useViewer } from './viewer.ts';

export const openPalette = spotlight.open;

function action(label: string, Icon: LucideIcon, onClick: () => void): SpotlightActionData {
  return { id: label, label, onClick, leftSection: <Icon size={16} /> };
}

function thingsOf(
  section: Section,
  things: Named[] = [],
  open = (id: string): void => go(section, id),
): SpotlightActionData[] {
  const { icon } = sectionOf(section);
  return things.map(({ id, name }) => ({ ...action(name, icon, () => open(id)), id }));
}

/** What can be found by name, by group. It is read only while the palette is open. */
function useThings(isOpen: boolean): Record<string, SpotlightActionData[]> {
  const { brain } = useViewer();
  const inBrain = isOpen && brain ? { brain: brain.id } : null;
  const shared = useRead('connection.list', inBrain).data;
  const own = useRead('connection.list', inBrain && { ...inBrain, personal: true }).data;
  const profiles = useRead('profile.list', inBrain).data?.profiles;
  const agents = useRead('agent.list', inBrain).data?.agents;
  const workflows = useRead('workflow.list', inBrain).data?.workflows;
  const definitions = useRead('definition.list', isOpen ? {} : null).data?.definitions;
  return {
    Connections: thingsOf('connections', shared?.connections),
    'Personal connections': thingsOf('connections', own?.connections, (id) =>
      goToConnection({ personal: true }, id),
    ),
    'Tool groups': thingsOf('profiles', profiles),
    Agents: thingsOf('agents', agents),
    Workflows: thingsOf('workflows', workflows),
    Connectors: thingsOf(
      'connectors',
      definitions?.map(({ key, name }) => ({ id: key, name })),
    ),
  };
}

export function Palette(): ReactNode {
  const viewer = useViewer();
  const { section } = useRoute();
  const { setColorScheme } = useMantineColorScheme();
  const [isOpen, setOpen] = useState(false);
  const things = useThings(isOpen);
  const sections = sectionsFor(viewer);

  const groups: Record<string, SpotlightActionData[]> = {
    'Go to': sections.map(({ id, label, icon }) => action(label, icon, () => go(id))),
    Actions: sections
      .flatMap(({ commands }) => commands ?? [])
      .filter(({ isFor }) => isFor?.(viewer) ?? true)
      .map(({ label, intent }) => action(label, Plus, () => begin(intent))),
    ...things,
    Settings: panelsFor(viewer).map(({ id, label, about, icon }) => ({
      ...action(label, icon, () => go('settings', id)),
      description: about,
    })),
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

import type { MenuItemConstructorOptions as Item } from 'electron';
import { count } from '#shared/words.ts';
import type { Standing } from './attention.ts';

export interface TrayActions {
  open: () => void;
  openInbox: () => void;
  setPaused: (paused: boolean) => void;
  quit: () => void;
}

export interface TrayView {
  icon: 'idle' | 'waiting' | 'paused';
  status: string;
  menu: Item[];
}

function lookOf(standing: Standing | null): Omit<TrayView, 'menu'> {
  if (!standing) return { icon: 'idle', status: 'Sign in to see approvals' };
  if (standing.paused) return { icon: 'paused', status: 'All calls are paused' };
  if (standing.waiting === 0) return { icon: 'idle', status: 'No approvals waiting' };
  return { icon: 'waiting', status: `${count(standing.waiting, 'approval')} waiting` };
}

export function trayView(standing: Standing | null, actions: TrayActions): TrayView {
  const { icon, status } = lookOf(standing);
  const { paused = false, mayPause = false } = standing ?? {};
  const menu: Item[] = [
    { label: 'Open Brain Catalogue', click: actions.open },
    { label: status, click: actions.openInbox },
    { type: 'separator' },
    // No checkbox: it would tick itself even if the service refused.
    {
      label: paused ? 'Resume Calls' : 'Pause All Calls',
      enabled: mayPause,
      click: () => actions.setPaused(!paused),
    },
    { type: 'separator' },
    { label: 'Quit', click: actions.quit },
  ];
  return { icon, status, menu };
}

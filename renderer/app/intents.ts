import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';
import type { Section } from '#shared/sections.ts';
import { go } from './route.ts';

/** What the palette, the native menu or another page can ask a page to begin. */
const INTENTS = {
  addConnection: 'connections',
  importServers: 'connections',
  createProfile: 'profiles',
  createAgent: 'agents',
  createWorkflow: 'workflows',
  registerConnector: 'connectors',
  pairDevice: 'devices',
  inspectManifest: 'inspector',
} as const satisfies Record<string, Section>;

export type Intent = keyof typeof INTENTS;

const usePending = create<{ intent: Intent | null }>(() => ({ intent: null }));

/** Goes to the intent's page, which takes it up with `useIntent`. */
export function begin(intent: Intent): void {
  usePending.setState({ intent });
  go(INTENTS[intent]);
}

export function useIntent(intent: Intent, handle: () => void): void {
  const isPending = usePending((pending) => pending.intent === intent);
  const onIntent = useEffectEvent(handle);
  useEffect(() => {
    if (!isPending) return;
    usePending.setState({ intent: null });
    onIntent();
  }, [isPending]);
}

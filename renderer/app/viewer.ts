import { createContext, use, useState } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { BrainSummary } from '#shared/contract/brains.ts';
import type { Identity } from '#shared/contract/sessions.ts';

/** Who is looking, and at which Brain. It decides what is offered; the service decides what is allowed. */
export interface Viewer {
  account: Identity;
  /** The installation owner's username. */
  owner: string;
  brains: BrainSummary[];
  brain: BrainSummary | null;
  /** An admin or the owner of the current Brain. */
  isAdmin: boolean;
}

export const ViewerContext = createContext<Viewer | null>(null);

const useChosenBrain = create<{ id: string | null }>()(
  persist((): { id: string | null } => ({ id: null }), { name: 'brain' }),
);

export function chooseBrain(id: string): void {
  useChosenBrain.setState({ id });
}

/** The chosen Brain. Without one, the first stays open when the person joins another. */
export function useCurrentBrain(brains: BrainSummary[] = []): BrainSummary | null {
  const chosen = useChosenBrain(({ id }) => id);
  const [shown, setShown] = useState<string>();
  const brain =
    brains.find(({ id }) => id === chosen) ??
    brains.find(({ id }) => id === shown) ??
    brains.find(({ archived }) => !archived) ??
    brains[0];
  if (brain?.id !== shown) setShown(brain?.id);
  return brain ?? null;
}

export function useViewer(): Viewer {
  const viewer = use(ViewerContext);
  if (!viewer) throw new Error('Nobody is signed in.');
  return viewer;
}

/** The current Brain, for a section that has `needsBrain`. */
export function useBrain(): BrainSummary {
  const { brain } = useViewer();
  if (!brain) throw new Error('This section needs a Brain.');
  return brain;
}

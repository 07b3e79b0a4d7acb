import { createContext, use, useEffect, useState } from 'react';
import { create } from 'zustand';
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

const BRAIN_KEY = 'brain';

/** A tab keeps its own Brain through a reload. A new one opens the last that was chosen. */
const useChosenBrain = create(() => ({
  id: sessionStorage.getItem(BRAIN_KEY) ?? localStorage.getItem(BRAIN_KEY),
}));

export function chooseBrain(id: string): void {
  localStorage.setItem(BRAIN_KEY, id);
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
  useEffect(() => {
    if (shown) sessionStorage.setItem(BRAIN_KEY, shown);
  }, [shown]);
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

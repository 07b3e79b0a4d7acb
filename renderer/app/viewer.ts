import { createContext, use } from 'react';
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

export const useChosenBrain = create<{ id: string | null }>()(
  persist((): { id: string | null } => ({ id: null }), { name: 'brain' }),
);

export function chooseBrain(id: string): void {
  useChosenBrain.setState({ id });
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

import { Monitor, Moon, Sun } from 'lucide-react';
import type { Section } from '#shared/sections.ts';
import { toastError } from '../ui/toast.ts';
import { change } from './queries.ts';
import { go } from './route.ts';
import { chooseBrain } from './viewer.ts';

export const COLOUR_SCHEMES = [
  { value: 'auto', label: 'System', icon: Monitor },
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
] as const;

export function signOut(): void {
  change('session.signOut', {}).catch(toastError);
}

/** Stays in the section, but lets go of the selected item, which was the other Brain's. */
export function switchBrain(id: string, section: Section | null): void {
  if (section) go(section);
  chooseBrain(id);
}

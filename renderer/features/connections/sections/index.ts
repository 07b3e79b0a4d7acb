import type { ComponentType } from 'react';
import { Availability } from './Availability.tsx';
import { Configuration } from './Configuration.tsx';
import { Obstacles } from './Obstacles.tsx';
import { Overview } from './Overview.tsx';
import type { SectionProps } from './section.ts';

/** A connection's detail, from top to bottom. */
export const DETAIL_SECTIONS: ComponentType<SectionProps>[] = [
  Obstacles,
  Overview,
  Configuration,
  Availability,
];

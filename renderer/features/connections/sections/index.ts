import type { ComponentType } from 'react';
import { OAuthSection } from '../../oauth/OAuthSection.tsx';
import { Credentials } from '../credentials/Credentials.tsx';
import { MissingSecrets } from '../credentials/MissingSecrets.tsx';
import { Filter } from '../rules/Filter.tsx';
import { Policy } from '../rules/Policy.tsx';
import { Availability } from './Availability.tsx';
import { Configuration } from './Configuration.tsx';
import { Drift } from './Drift.tsx';
import { Health } from './Health.tsx';
import { NextStep } from './NextStep.tsx';
import { Obstacles } from './Obstacles.tsx';
import { Overview } from './Overview.tsx';
import type { SectionProps } from './section.ts';
import { Tools } from './Tools.tsx';
import { WhereUsed } from './WhereUsed.tsx';

type Parts = ComponentType<SectionProps>[];

/** Above the tabs: whether it works, and what waits for a person. */
export const DETAIL_ALERTS: Parts = [Obstacles, MissingSecrets, NextStep, Health, Drift];

/** Each tab of a connection's detail, from top to bottom. */
export const DETAIL_SECTIONS = {
  Setup: [OAuthSection, Credentials, Overview, WhereUsed, Configuration, Availability],
  Tools: [Tools],
  Rules: [Filter, Policy],
} satisfies Record<string, Parts>;

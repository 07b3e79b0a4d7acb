import type { Section } from '../sections.ts';
import { nothing } from './fields.ts';
import { PEOPLE, task } from './method.ts';

export interface Finding {
  /** A fault stops something from working, or exposes data. A warning deserves a look. */
  severity: 'fault' | 'warning';
  problem: string;
  remedy: string;
  /** Where in the app it is mended. */
  place?: { section: Section; item?: string; brainId?: string; personal?: boolean };
}

export interface CheckResult {
  id: string;
  title: string;
  /** That of its worst finding. */
  state: 'ok' | Finding['severity'];
  /** What was seen, where nothing is wrong. */
  summary: string | null;
  findings: Finding[];
}

export const doctorMethods = {
  /** Looks at what the caller may see. It starts nothing, contacts nothing and changes nothing. */
  'doctor.run': task(PEOPLE, nothing).returns<{ checks: CheckResult[] }>(),
};

import type { ProfileSummary } from '#shared/contract/profiles.ts';
import { count } from '#shared/words.ts';

const roughly = new Intl.NumberFormat('en', { notation: 'compact' });

/** How many tools it offers, and what listing them costs a model. */
export function describeSize({ toolCount, tokenEstimate }: ProfileSummary): string {
  if (toolCount === 0) return 'No tools';
  return `${count(toolCount, 'tool')} · ~${roughly.format(tokenEstimate)} tokens`;
}

import type { Tone } from '#renderer/ui/Status.tsx';
import type { Decision, Outcome } from '#shared/contract/activity.ts';

export const DECISION_NAMES: Record<Decision, string> = {
  allowed: 'Allowed',
  approved: 'Approved',
  denied: 'Denied',
  refused: 'Refused',
};

export const OUTCOME_LABELS: Record<Outcome, { name: string; tone: Tone; meaning: string }> = {
  ok: { name: 'OK', tone: 'good', meaning: 'The server answered.' },
  error: { name: 'Error', tone: 'bad', meaning: 'The server answered with an error.' },
  failed: { name: 'Failed', tone: 'bad', meaning: 'The call did not reach the server.' },
  unknown: {
    name: 'Unknown',
    tone: 'warning',
    meaning: 'No answer came, but the server may have acted. The call was not repeated.',
  },
  cancelled: { name: 'Cancelled', tone: 'neutral', meaning: 'The caller gave up.' },
  not_sent: { name: 'Not sent', tone: 'neutral', meaning: 'It was stopped before the server.' },
};

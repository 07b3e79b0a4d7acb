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

/** The log keeps a failure's code, and not its message, which could quote the arguments. */
export const CAUSES: Record<string, string> = {
  invalid: 'The request or its arguments were not valid.',
  unauthenticated: 'The caller was not signed in, or its device was revoked.',
  forbidden: 'A right, a rule or a person did not allow it.',
  not_found: 'The caller was offered nothing of that name.',
  conflict: 'The connection or the tool was not in a state to be called.',
  stale: 'Something changed while the call waited.',
  capacity: 'A limit was reached.',
  too_large: 'The request or the answer was too large.',
  locked: 'The vault was locked.',
  throttled: 'There were too many requests.',
  internal: 'The service had a fault.',
  unreachable: 'The server could not be reached, or stopped answering.',
  not_started: 'The program could not be started.',
  exited: 'The program exited.',
  no_connection: 'No connection to the server could be made or kept.',
  certificate: 'The server’s certificate was not trusted.',
  private_address: 'The server’s address is private, which only the installation owner may use.',
  redirected: 'The server redirected to another address.',
  not_mcp: 'The answer was not MCP.',
  unauthorized: 'The server refused the credentials, or needs some.',
  server_error: 'The server reported an error.',
  timeout: 'The server took too long.',
  cancelled: 'The call was cancelled.',
  closed: 'The session with the server was closed.',
};

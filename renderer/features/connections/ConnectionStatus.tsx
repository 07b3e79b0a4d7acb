import type { ReactNode } from 'react';
import { Status, type Tone } from '#renderer/ui/Status.tsx';
import type { ConnectionSummary, Health, HealthState } from '#shared/contract/connections.ts';

const HEALTH: Record<HealthState, { tone: Tone; label: string; brief?: string }> = {
  unknown: { tone: 'neutral', label: 'Configured · connection not checked', brief: 'Not checked' },
  ok: { tone: 'good', label: 'Healthy' },
  unreachable: { tone: 'bad', label: 'Unreachable' },
  auth_required: { tone: 'warning', label: 'Needs credentials' },
  auth_error: { tone: 'bad', label: 'Credentials refused' },
};

/** Whether something waits for an admin. One that was switched off does not. */
export function needsAttention(connection: ConnectionSummary): boolean {
  const { enabled, unavailable, driftCount } = connection;
  return enabled && (unavailable !== null || hasFailed(connection.health) || driftCount > 0);
}

export function hasFailed({ state }: Health): boolean {
  return state !== 'ok' && state !== 'unknown';
}

interface Props {
  connection: ConnectionSummary;
  /** For a row of a list. */
  isBrief?: boolean;
}

export function HealthStatus({ connection, isBrief }: Props): ReactNode {
  const { tone, label, brief = label } = HEALTH[connection.health.state];
  return <Status tone={tone}>{isBrief ? brief : label}</Status>;
}

/** Why the connection is withdrawn or, if it is not, its health. */
export function ConnectionStatus(props: Props): ReactNode {
  switch (props.connection.unavailable) {
    case 'connection_disabled':
      return <Status>Disabled</Status>;
    case 'definition_disabled':
      return <Status tone="warning">Connector disabled</Status>;
    case 'settings_invalid':
      return <Status tone="warning">Needs fixing</Status>;
    default:
      return <HealthStatus {...props} />;
  }
}

import type { ReactNode } from 'react';
import { Status } from '#renderer/ui/Status.tsx';
import type { ConnectionSummary } from '#shared/contract/connections.ts';

export function ConnectionStatus({ connection }: { connection: ConnectionSummary }): ReactNode {
  switch (connection.unavailable) {
    case 'connection_disabled':
      return <Status>Disabled</Status>;
    case 'definition_disabled':
      return <Status tone="warning">Connector disabled</Status>;
    case 'settings_invalid':
      return <Status tone="warning">Needs fixing</Status>;
    default:
      return <Status>Configured · connection not checked</Status>;
  }
}

import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import type { ConnectionSummary } from '#shared/contract/connections.ts';
import type { Named } from '#shared/contract/fields.ts';

export interface Choices {
  connections: ConnectionSummary[];
  environments: Named[];
}

/** Reads what a profile's form chooses among. The form and its draft outlast a failed refresh. */
export function WithChoices({
  children,
}: {
  children: (choices: Choices) => ReactNode;
}): ReactNode {
  const brain = useBrain().id;
  const connections = useRead('connection.list', { brain });
  const environments = useRead('environment.list', { brain });
  if (!connections.lastData || !environments.lastData) {
    return <ErrorNotice error={connections.error ?? environments.error} />;
  }
  return children({ ...connections.lastData, ...environments.lastData });
}

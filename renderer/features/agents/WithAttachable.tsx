import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import type { ConnectionSummary } from '#shared/contract/connections.ts';

interface Props {
  children: (attachable: ConnectionSummary[]) => ReactNode;
}

/** Reads the Brain's connections and the viewer's own. The form outlasts a failed refresh. */
export function WithAttachable({ children }: Props): ReactNode {
  const shared = useRead('connection.list', { brain: useBrain().id });
  const own = useRead('connection.list', { personal: true });
  if (!shared.lastData || !own.lastData) return <ErrorNotice error={shared.error ?? own.error} />;
  return children([...shared.lastData.connections, ...own.lastData.connections]);
}

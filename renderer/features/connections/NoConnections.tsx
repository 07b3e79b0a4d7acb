import { Stack } from '@mantine/core';
import { Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';

interface Props {
  personal: boolean;
  /** The button that adds one, for whoever may. */
  add: ReactNode;
  /** The offer to import from hosts. */
  offer: ReactNode;
}

export function NoConnections({ personal, add, offer }: Props): ReactNode {
  if (personal) {
    return (
      <EmptyState icon={Plug} title="No personal connections" action={add}>
        A personal connection is yours alone, and follows you into every Brain.
      </EmptyState>
    );
  }
  const actions = add && (
    <Stack align="center" gap="xl">
      {add}
      {offer}
    </Stack>
  );
  return (
    <EmptyState icon={Plug} title="No connections yet" action={actions}>
      A connection is an MCP server set up for this Brain.{' '}
      {add ? 'Add one, then put it in a tool group.' : 'Its admins add them.'}
    </EmptyState>
  );
}

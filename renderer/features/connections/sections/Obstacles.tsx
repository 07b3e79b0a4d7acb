import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Notice } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import type { SectionProps } from './section.ts';

/** Why the connection is left out of discovery, and who can mend that. */
export function Obstacles({ connection, canChange, onEdit }: SectionProps): ReactNode {
  const { unavailable, configuration } = connection;
  const misfit = configuration?.misfit;
  return (
    <>
      {unavailable === 'definition_disabled' && (
        <Notice tone="warning" title="Its connector is disabled">
          Its tools are withdrawn until the installation owner enables the connector.
        </Notice>
      )}
      {(misfit || unavailable === 'settings_invalid') && (
        <Notice
          tone="warning"
          title="It no longer fits its connector, so its tools are withheld"
          action={
            canChange && (
              <Button variant="default" onClick={onEdit}>
                Fix
              </Button>
            )
          }
        >
          <ServerText>{misfit ?? 'Ask an admin of this Brain to fix its settings.'}</ServerText>
        </Notice>
      )}
    </>
  );
}

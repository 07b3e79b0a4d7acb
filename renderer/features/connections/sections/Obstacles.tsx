import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { useChange } from '#renderer/app/queries.ts';
import { link } from '#renderer/app/route.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { placeOf, type SectionProps } from './section.ts';

function SwitchedOff(props: SectionProps): ReactNode {
  const update = useChange('connection.update');
  const input = { ...placeOf(props), revision: props.connection.revision, enabled: true };
  const enable = (
    <Button variant="default" loading={update.pending} onClick={() => update.run(input)}>
      Enable
    </Button>
  );
  return (
    <>
      <Notice tone="neutral" title="It is disabled" action={props.canChange && enable}>
        Nobody sees its tools. Its settings and credentials are kept.
      </Notice>
      <ErrorNotice error={update.error} />
    </>
  );
}

/** Why the connection is left out of discovery, and who can mend that. */
export function Obstacles(props: SectionProps): ReactNode {
  const { connection, canChange, onEdit } = props;
  const { enabled, unavailable, configuration, definition } = connection;
  const { account, owner } = useViewer();
  const misfit = configuration?.misfit;
  const openConnector = (
    <Button component="a" variant="default" href={link('connectors', definition.key)}>
      Open connector
    </Button>
  );
  return (
    <>
      {!enabled && <SwitchedOff {...props} />}
      {unavailable === 'definition_disabled' && (
        <Notice
          tone="warning"
          title="Its connector is disabled"
          action={account.isOwner && openConnector}
        >
          Its tools are withdrawn until {account.isOwner ? 'you enable' : `${owner} enables`} the
          connector.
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

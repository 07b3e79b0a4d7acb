import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Notice } from '#renderer/ui/Notice.tsx';
import type { Subject } from '../sections/section.ts';
import { secretLabel, useMissingSecrets } from './secrets.ts';
import { SecretsDialog } from './SecretsDialog.tsx';

/** The next step for a connection whose connector declares secrets that are not set. */
export function MissingSecrets(props: Subject & { canChange: boolean }): ReactNode {
  const { scope, connection, canChange } = props;
  const missing = useMissingSecrets(props) ?? [];
  const [names, setNames] = useState<string[] | null>(null);
  if (!canChange) return null;
  return (
    <>
      {missing.length > 0 && (
        <Notice
          title="Next, enter its credentials"
          action={<Button onClick={() => setNames(missing)}>Enter credentials</Button>}
        >
          Its connector asks for {missing.map(secretLabel).join(', ')}.
        </Notice>
      )}
      {names && <SecretsDialog {...{ scope, connection, names }} onClose={() => setNames(null)} />}
    </>
  );
}

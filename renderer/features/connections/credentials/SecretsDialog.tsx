import { Button, PasswordInput, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { VaultLocked } from '../../vault/VaultLocked.tsx';
import { placeOf, type Subject } from '../sections/section.ts';
import { secretLabel } from './secrets.ts';

interface Props extends Subject {
  names: string[];
  onClose: () => void;
}

function destinationOf({ configuration }: Subject['connection']): string {
  const { target, settings, credentialAlias } = configuration ?? {};
  return JSON.stringify([target, settings, credentialAlias]);
}

export function SecretsDialog({ names, onClose, ...subject }: Props): ReactNode {
  const { connection } = subject;
  // The values are meant for the target that was on screen when this opened.
  const [meantFor, setMeantFor] = useState(destinationOf(connection));
  const hasMoved = meantFor !== destinationOf(connection);
  const { revision, name: connectionName, configuration } = connection;
  const settings = JSON.stringify(configuration?.settings);
  const [typed, setTyped] = useState(new Map<string, string>());
  const isLocked = useRead('vault.status', {}).data?.state === 'locked';
  const filled = [...typed].filter(([, value]) => value !== '');
  const values = Object.fromEntries(filled);
  return (
    <FormDialog
      title={`Credentials for ${connectionName}`}
      submitLabel="Save and test"
      disabled={isLocked || hasMoved || filled.length === 0}
      onSubmit={() => change('connection.setSecrets', { ...placeOf(subject), revision, values })}
      onClose={onClose}
    >
      <VaultLocked />
      {hasMoved && (
        <Notice
          tone="warning"
          title="Someone changed where these values would go"
          action={
            <Button variant="default" onClick={() => setMeantFor(destinationOf(connection))}>
              Go on
            </Button>
          }
        >
          The target is now <ServerText>{configuration?.target}</ServerText>.
          {settings !== '{}' && <ServerText>{` Its settings are ${settings}.`}</ServerText>}
        </Notice>
      )}
      {names.map((name, index) => (
        <PasswordInput
          key={name}
          label={secretLabel(name)}
          autoComplete="off"
          data-autofocus={index === 0 || undefined}
          value={typed.get(name) ?? ''}
          onChange={(event) => setTyped(new Map(typed).set(name, event.target.value))}
        />
      ))}
      <Text c="dimmed">A value is encrypted, replaces the old one, and is never shown again.</Text>
    </FormDialog>
  );
}

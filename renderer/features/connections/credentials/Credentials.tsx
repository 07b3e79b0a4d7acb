import { Button, Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { RelativeTime } from '#renderer/ui/RelativeTime.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { SecretState } from '#shared/contract/health.ts';
import { placeOf, type SectionProps } from '../sections/section.ts';
import { secretLabel, useSecrets } from './secrets.ts';
import { SecretsDialog } from './SecretsDialog.tsx';

function SecretStatus({ declared, setAt }: SecretState): ReactNode {
  if (!setAt) {
    return declared ? <Status tone="warning">Not set</Status> : <Status>Optional · not set</Status>;
  }
  return (
    <Status tone="good">
      Set <RelativeTime at={setAt} />
    </Status>
  );
}

function SecretRow({ secret, ...props }: SectionProps & { secret: SecretState }): ReactNode {
  const { scope, connection, canChange } = props;
  const { name, setAt } = secret;
  const [dialog, setDialog] = useState<'set' | 'clear' | null>(null);
  const onClose = (): void => setDialog(null);
  const label = secretLabel(name);
  const verb = setAt ? 'Replace' : 'Set';
  return (
    <Group component="li" justify="space-between" wrap="nowrap">
      <div className="connection-fact">
        <Text span>{label}</Text>
        <SecretStatus {...secret} />
      </div>
      {canChange && (
        <Group gap="xs" flex="none">
          <Button
            variant="default"
            aria-label={`${verb} ${label}`}
            onClick={() => setDialog('set')}
          >
            {verb}
          </Button>
          {setAt && (
            <Button
              variant="default"
              aria-label={`Clear ${label}`}
              onClick={() => setDialog('clear')}
            >
              Clear
            </Button>
          )}
          {dialog === 'set' && <SecretsDialog {...{ scope, connection, onClose }} names={[name]} />}
          {dialog === 'clear' && (
            <ConfirmDialog
              title={`Clear ${label}?`}
              confirmLabel="Clear credential"
              onConfirm={() => change('connection.clearSecret', { ...placeOf(props), name })}
              onClose={onClose}
            >
              It is deleted from the vault. Tools that need it fail until it is entered again.
            </ConfirmDialog>
          )}
        </Group>
      )}
    </Group>
  );
}

export function Credentials(props: SectionProps): ReactNode {
  const { configuration } = props.connection;
  const { lastData, error } = useSecrets(props);
  if (!configuration || !lastData?.secrets.length) return <ErrorNotice error={error} />;
  const alias = configuration.credentialAlias;
  return (
    <Section
      title="Credentials"
      description={`Encrypted${alias ? ` under the alias ${alias}` : ''}, and never shown again.`}
    >
      <ul className="rows">
        {lastData.secrets.map((secret) => (
          <SecretRow key={secret.name} secret={secret} {...props} />
        ))}
      </ul>
    </Section>
  );
}

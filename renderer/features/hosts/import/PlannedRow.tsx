import { Badge, Checkbox, Group, PasswordInput, Stack, Text, TextInput } from '@mantine/core';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Properties, Property } from '#renderer/ui/Detail.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { Origin, PlannedServer } from '#shared/contract/host-import.ts';
import { CommandLine, ValueMap } from '../../inspector/Launch.tsx';

interface Props {
  server: PlannedServer;
  isChosen: boolean;
  values: Record<string, string>;
  onChoose: (isChosen: boolean) => void;
  onValues: (values: Record<string, string>) => void;
}

function originsText(origins: Origin[], name: string): string {
  const texts = origins.map(({ label, entry }) =>
    entry === name ? label : `${label} (as ${entry})`,
  );
  return [...new Set(texts)].join(', ');
}

function Blanks({ server, values, onValues }: Props): ReactNode {
  return server.blanks.map(({ name, secret, required }) => {
    const Input = secret ? PasswordInput : TextInput;
    return (
      <Input
        key={name}
        label={<ServerText>{name}</ServerText>}
        description={
          required
            ? 'The config leaves this open.'
            : 'The config leaves this open. You can also enter it later.'
        }
        required={required}
        autoComplete="off"
        value={Object.hasOwn(values, name) ? values[name] : ''}
        onChange={(event) => onValues({ ...values, [name]: event.target.value })}
      />
    );
  });
}

/** All that would reach one server, with its secrets by name. */
export function PlannedRow(props: Props): ReactNode {
  const { server, isChosen, onChoose } = props;
  const { name, slug, launch, address, secrets, imported } = server;
  return (
    <li aria-label={name}>
      <Stack gap="xs" w="100%">
        <Group justify="space-between" wrap="nowrap" align="flex-start">
          <Checkbox
            label={
              <strong>
                <ServerText>{name}</ServerText>
              </strong>
            }
            description={
              <ServerText>{`From ${originsText(server.origins, name)} · tools named ${slug}__…`}</ServerText>
            }
            checked={isChosen}
            onChange={(event) => onChoose(event.target.checked)}
          />
          <Group gap="xs" className="import-aside">
            {server.disabled && <Badge>Switched off in its host</Badge>}
            {imported && <Status tone="good">Already imported</Status>}
          </Group>
        </Group>
        <Stack gap="xs" className="import-launch">
          <Properties>
            {launch.command && (
              <Property label="Runs">
                <CommandLine words={[launch.command, ...launch.arguments]} />
              </Property>
            )}
            {launch.cwd && (
              <Property label="In">
                <CommandLine words={[launch.cwd]} />
              </Property>
            )}
            {address && (
              <Property label="Connects to">
                <CommandLine words={[address]} />
              </Property>
            )}
            <ValueMap label="Environment" values={launch.environment} />
            <ValueMap label="Headers" values={launch.headers} />
            <ValueMap label="Query" values={launch.query} />
          </Properties>
          {secrets.length > 0 && !imported && (
            <Group gap={6} wrap="nowrap" c="dimmed">
              <Lock size={13} />
              <Text>Goes to the vault: {secrets.join(', ')}</Text>
            </Group>
          )}
          {server.warnings.map((warning) => (
            <Status key={warning} tone="warning">
              <ServerText>{warning}</ServerText>
            </Status>
          ))}
          {isChosen && !imported && <Blanks {...props} />}
        </Stack>
      </Stack>
    </li>
  );
}

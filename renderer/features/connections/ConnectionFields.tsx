import { Button, Divider, Group, Select, Textarea, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { fieldError, Notice } from '#renderer/ui/Notice.tsx';
import { propertiesOf } from '#renderer/ui/schema.ts';
import { SchemaForm } from '#renderer/ui/SchemaForm.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import type { JsonObject, ManifestHead, Placement } from '#shared/manifest.ts';
import type { Scope } from './scope.ts';

export interface Draft {
  name: string;
  description: string;
  environment: string | null;
  target: string;
  placement: Placement;
  runner: string | null;
  credentialAlias: string | null;
  settings: JsonObject;
}

export const PLACEMENT_LABELS: Record<Placement, string> = {
  central: 'Central, in this app',
  local: 'Local runner',
  private: 'Private runner',
};

interface Props {
  scope: Scope;
  manifest: ManifestHead;
  draft: Draft;
  edit: (patch: Partial<Draft>) => void;
  /** The last refusal, which marks the fields that it names. */
  error: Error | null;
}

function EnvironmentField({ scope, draft, edit }: Props): ReactNode {
  const read = useRead('environment.list', scope.personal ? null : { brain: scope.brain });
  const environments = read.data?.environments ?? [];
  if (environments.length === 0) return null;
  return (
    <Select
      label="Environment"
      placeholder="Brain-wide"
      allowDeselect
      clearable
      clearButtonProps={{ 'aria-label': 'Make it Brain-wide' }}
      data={environments.map(({ id, name }) => ({ value: id, label: name }))}
      value={draft.environment}
      onChange={(environment) => edit({ environment })}
    />
  );
}

function PlacementFields({ manifest, draft, edit }: Props): ReactNode {
  const { placement, runner } = draft;
  const placements = [...new Set([...manifest.placements, placement])];
  if (placements.length === 1 && placement === 'central') return null;
  return (
    <Group grow preventGrowOverflow={false} align="flex-start">
      <Select<Placement>
        label="Placement"
        allowDeselect={false}
        data={placements.map((value) => ({
          value,
          label: PLACEMENT_LABELS[value],
          disabled: !manifest.placements.includes(value),
        }))}
        value={placement}
        onChange={(next) =>
          next && edit({ placement: next, runner: next === 'central' ? null : runner })
        }
      />
      {placement !== 'central' && (
        <TextInput
          label="Runner"
          required
          value={runner ?? ''}
          onChange={(event) => edit({ runner: event.target.value || null })}
        />
      )}
    </Group>
  );
}

function SettingsFields({ manifest, draft: { settings }, edit, error }: Props): ReactNode {
  const schema = manifest.configuration_schema;
  const known = new Set(propertiesOf(schema, schema).map(({ name }) => name));
  const retired = Object.keys(settings).filter((name) => !known.has(name));
  const kept = Object.fromEntries(Object.entries(settings).filter(([name]) => known.has(name)));
  return (
    <>
      {known.size > 0 && (
        <Divider
          label="Settings · not encrypted, so never a credential"
          labelPosition="left"
          styles={{ label: { color: 'var(--mantine-color-dimmed)' } }}
        />
      )}
      <SchemaForm
        schema={schema}
        value={settings}
        onChange={(next) => edit({ settings: next })}
        errorOf={(name) => fieldError(error, `settings.${name}`)}
      />
      {retired.length > 0 && (
        <Notice
          tone="warning"
          title="Settings that the connector does not name"
          action={
            <Button variant="default" onClick={() => edit({ settings: kept })}>
              Drop them
            </Button>
          }
        >
          <code>
            <ServerText>{retired.join(', ')}</ServerText>
          </code>
        </Notice>
      )}
    </>
  );
}

/** A connection's form. It shows only the choices that the connector and the Brain offer. */
export function ConnectionFields(props: Props): ReactNode {
  const { manifest, draft, edit, error } = props;
  const aliases = manifest.credential_aliases;
  const isRemote = manifest.transport !== 'stdio';
  return (
    <>
      <Group grow preventGrowOverflow={false} align="flex-start">
        <TextInput
          label="Name"
          required
          autoFocus
          data-autofocus
          value={draft.name}
          error={fieldError(error, 'name')}
          onChange={(event) => edit({ name: event.target.value })}
        />
        <EnvironmentField {...props} />
      </Group>
      <Textarea
        label="Description"
        autosize
        maxRows={5}
        value={draft.description}
        error={fieldError(error, 'description')}
        onChange={(event) => edit({ description: event.target.value })}
      />
      <TextInput
        label={isRemote ? 'Server URL' : 'Target label'}
        description={
          isRemote
            ? 'HTTPS, or HTTP on loopback. No credentials.'
            : 'Only a label. It does not change what runs.'
        }
        required={isRemote}
        spellCheck={false}
        value={draft.target}
        error={fieldError(error, 'target')}
        onChange={(event) => edit({ target: event.target.value })}
      />
      <PlacementFields {...props} />
      {(aliases.length > 0 || draft.credentialAlias !== null) && (
        <Select
          label="Credential alias"
          placeholder="None"
          allowDeselect
          clearable
          clearButtonProps={{ 'aria-label': 'Use no alias' }}
          data={[...new Set([...aliases, draft.credentialAlias])].filter((alias) => alias !== null)}
          value={draft.credentialAlias}
          onChange={(credentialAlias) => edit({ credentialAlias })}
        />
      )}
      <SettingsFields {...props} />
    </>
  );
}

import { Checkbox } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { isRefusal } from '#renderer/app/client.ts';
import { change, useRead } from '#renderer/app/queries.ts';
import { EditorDialog } from '#renderer/ui/Editor.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import type { ConnectionDetail } from '#shared/contract/connections.ts';
import { ConnectionFields, type Draft } from './ConnectionFields.tsx';
import { secretLabel } from './credentials/secrets.ts';
import type { Scope } from './scope.ts';

interface Props {
  scope: Scope;
  connection: ConnectionDetail;
  onClose: () => void;
}

/** The credentials that saving would drop, and whether the person has agreed to that. */
interface Loss {
  names: string[];
  confirmed: boolean;
}

function LossWarning({
  loss,
  onChange,
}: {
  loss: Loss;
  onChange: (loss: Loss) => void;
}): ReactNode {
  return (
    <Notice tone="warning" title="This change drops the stored credentials">
      A new origin or new settings could carry them somewhere else. You will have to enter them
      again.
      <Checkbox
        mt="xs"
        required
        autoFocus
        label={`Drop ${loss.names.map(secretLabel).join(', ')}`}
        checked={loss.confirmed}
        onChange={(event) => onChange({ ...loss, confirmed: event.target.checked })}
      />
    </Notice>
  );
}

export function EditConnection({ scope, connection, onClose }: Props): ReactNode {
  const { id, name, description, environment, configuration } = connection;
  const definition = useRead('definition.get', { key: connection.definition.key });
  const environments = useRead('environment.list', { brain: scope.brain }).data?.environments;
  const [loss, setLoss] = useState<Loss | null>(null);
  if (!configuration) return null;

  async function save(draft: Draft, revision: number): Promise<unknown> {
    const input = { ...scope, ...draft, connection: id, revision, confirmed: loss?.confirmed };
    try {
      return await change('connection.update', input);
    } catch (error) {
      const names = isRefusal(error, 'conflict') && error.details.names;
      if (!names) throw error;
      setLoss({ names, confirmed: false });
      return false;
    }
  }

  const { target, placement, runner, credentialAlias, settings } = configuration;
  return (
    <Loaded read={definition}>
      {({ manifest }) => (
        <EditorDialog<Draft>
          title="Edit connection"
          size="lg"
          saved={{
            name,
            description,
            environment: environment?.id ?? null,
            target,
            placement,
            runner,
            credentialAlias,
            settings,
          }}
          revision={connection.revision}
          labels={{ credentialAlias: 'credential alias' }}
          show={{
            environment: (chosen) =>
              environments?.find((it) => it.id === chosen)?.name ?? 'Brain-wide',
          }}
          onSave={save}
          onClose={onClose}
        >
          {(draft, edit, error) => (
            <>
              <ConnectionFields
                {...{ scope, manifest, draft, error }}
                edit={(patch) => {
                  setLoss(null);
                  edit(patch);
                }}
              />
              {loss && <LossWarning loss={loss} onChange={setLoss} />}
            </>
          )}
        </EditorDialog>
      )}
    </Loaded>
  );
}

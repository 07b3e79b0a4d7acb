import type { ReactNode } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { EditorDialog } from '#renderer/ui/Editor.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import type { ConnectionDetail } from '#shared/contract/connections.ts';
import { ConnectionFields, type Draft } from './ConnectionFields.tsx';
import type { Scope } from './scope.ts';

interface Props {
  scope: Scope;
  connection: ConnectionDetail;
  onClose: () => void;
}

export function EditConnection({ scope, connection, onClose }: Props): ReactNode {
  const { id, name, description, environment, configuration } = connection;
  const definition = useRead('definition.get', { key: connection.definition.key });
  const environments = useRead('environment.list', { brain: scope.brain }).data?.environments;
  if (!configuration) return null;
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
          onSave={(draft, revision) =>
            change('connection.update', { ...scope, ...draft, connection: id, revision })
          }
          onClose={onClose}
        >
          {(draft, edit) => <ConnectionFields {...{ scope, manifest, draft, edit }} />}
        </EditorDialog>
      )}
    </Loaded>
  );
}

import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { EditorDialog } from '#renderer/ui/Editor.tsx';
import { Folded } from '#renderer/ui/Folded.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import type { CallPolicy } from '#shared/contract/connections.ts';
import { count } from '#shared/words.ts';
import { placeOf, type SectionProps } from '../sections/section.ts';
import { APPROVAL_LABELS, PolicyFields } from './PolicyFields.tsx';
import { useToolNames } from './useToolNames.ts';

function listOverrides(overrides: CallPolicy['overrides']): string {
  return overrides.map(({ tool, mode }) => `${tool}: ${APPROVAL_LABELS[mode]}`).join('\n');
}

function PolicyDialog(props: SectionProps & { saved: CallPolicy; onClose: () => void }): ReactNode {
  const cached = useToolNames(props) ?? [];
  return (
    <EditorDialog<CallPolicy>
      title="Edit approval policy"
      size="lg"
      saved={props.saved}
      revision={props.connection.revision}
      labels={{ timeoutSeconds: 'call timeout', logPayloads: 'log arguments and results' }}
      show={{ default: (mode) => APPROVAL_LABELS[mode], overrides: listOverrides }}
      onSave={(draft, revision) =>
        change('connection.setPolicy', { ...placeOf(props), ...draft, revision })
      }
      onClose={props.onClose}
    >
      {(draft, edit) => <PolicyFields {...{ cached, draft, edit }} />}
    </EditorDialog>
  );
}

export function Policy(props: SectionProps): ReactNode {
  const { connection, canChange } = props;
  const [isEditing, setEditing] = useState(false);
  const policy = connection.configuration?.policy;
  if (!policy) return null;
  const edit = (
    <Button variant="default" onClick={() => setEditing(true)}>
      Edit policy
    </Button>
  );
  return (
    <Section
      title="Approval policy"
      description="Whether a call waits for a person."
      actions={canChange && edit}
    >
      <Properties>
        <Property label="Before a call">{APPROVAL_LABELS[policy.default]}</Property>
        {policy.overrides.length > 0 && (
          <Property label="Overrides">
            <Folded>
              <ServerText>{listOverrides(policy.overrides)}</ServerText>
            </Folded>
          </Property>
        )}
        <Property label="Call timeout">{count(policy.timeoutSeconds, 'second')}</Property>
        <Property label="Arguments and results">
          {policy.logPayloads ? 'Logged' : 'Not logged'}
        </Property>
      </Properties>
      {isEditing && canChange && (
        <PolicyDialog {...props} saved={policy} onClose={() => setEditing(false)} />
      )}
    </Section>
  );
}

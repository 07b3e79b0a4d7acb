import { Checkbox, Input, Stack, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { EditorDialog } from '#renderer/ui/Editor.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { type Grant, type Rights, RIGHTS, type Subject } from '#shared/contract/grants.ts';
import { RIGHT_NAMES, rightsText } from '#shared/rights.ts';
import { isEmpty, nameSubject, NO_RIGHTS, RIGHT_HINTS, subjectKey } from '../rights.ts';
import { SubjectField } from './SubjectField.tsx';

export interface GrantEdit {
  subject: Subject;
  rights: Rights;
  expiresAt: string | null;
}

interface Draft extends Rights {
  subject: Subject;
  /** In local time, as a `datetime-local` field holds it. Empty for none. */
  expires: string;
  /** All grants share one revision, so a stale save shows what happened to the others too. */
  others: string;
}

interface Props {
  profileId: string;
  /** Null for a new grant. */
  subject: Subject | null;
  grants: Grant[];
  revision: number;
  onSave: (edit: GrantEdit, revision: number) => Promise<void>;
  onClose: () => void;
}

const USE_ONLY: Rights = { ...NO_RIGHTS, use: true };

function inLocalTime(instant: string): string {
  const date = new Date(instant);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function describe({ subject, rights, expiresAt }: Grant): string {
  const until = expiresAt ? ` until ${new Date(expiresAt).toLocaleString()}` : '';
  return `${nameSubject(subject)}: ${rightsText(rights)}${until}`;
}

export function GrantDialog(props: Props): ReactNode {
  const { profileId, subject, grants, revision, onSave, onClose } = props;
  const grantTo = (wanted: Subject): Grant | undefined =>
    grants.find((grant) => subjectKey(grant.subject) === subjectKey(wanted));
  const current = subject ? grantTo(subject) : undefined;
  const saved: Draft = {
    subject: subject ?? { kind: 'user', name: '' },
    ...(current?.rights ?? NO_RIGHTS),
    expires: current?.expiresAt ? inLocalTime(current.expiresAt) : '',
    others: grants
      .filter((grant) => grant !== current)
      .map(describe)
      .join('\n'),
  };

  function save(
    { subject: chosen, use, manage, share, expires }: Draft,
    seen: number,
  ): Promise<void> {
    const rights = { use, manage, share };
    if (!subject && isEmpty(rights)) throw new Error('Tick at least one right.');
    const expiresAt = expires ? new Date(expires).toISOString() : null;
    return onSave({ subject: chosen, rights, expiresAt }, seen);
  }

  return (
    <EditorDialog
      title={subject ? `Grant to ${nameSubject(subject)}` : 'Add grant'}
      saved={saved}
      revision={revision}
      labels={{ ...RIGHT_NAMES, expires: 'Expires', others: 'Other grants' }}
      onSave={save}
      onClose={onClose}
    >
      {(draft, edit) => {
        const replaced = subject ? undefined : grantTo(draft.subject);
        const isWorkflow = draft.subject.kind === 'workflow';
        return (
          <>
            {!subject && (
              <SubjectField
                profileId={profileId}
                value={draft.subject}
                onChange={(chosen) =>
                  edit({ subject: chosen, ...(chosen.kind === 'workflow' && USE_ONLY) })
                }
              />
            )}
            {replaced && (
              <Notice tone="warning" title="This replaces a grant">
                {describe(replaced)}
              </Notice>
            )}
            <Input.Wrapper
              label="Rights"
              labelElement="div"
              description={
                isWorkflow ? 'A Workflow can hold Use only.' : 'No right implies another.'
              }
            >
              <Stack gap="xs" mt="xs">
                {RIGHTS.map((right) => (
                  <Checkbox
                    key={right}
                    label={RIGHT_NAMES[right]}
                    description={RIGHT_HINTS[right]}
                    checked={draft[right]}
                    disabled={isWorkflow && right !== 'use'}
                    onChange={(event) => edit({ [right]: event.target.checked })}
                  />
                ))}
              </Stack>
            </Input.Wrapper>
            <TextInput
              type="datetime-local"
              label="Expires"
              description="Leave it empty for a grant that lasts."
              max="9999-01-01T00:00"
              value={draft.expires}
              onChange={(event) => edit({ expires: event.target.value })}
            />
          </>
        );
      }}
    </EditorDialog>
  );
}

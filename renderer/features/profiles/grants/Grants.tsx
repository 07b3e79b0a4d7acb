import { Button, CloseButton, Text } from '@mantine/core';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { ConfirmDialog } from '#renderer/ui/Dialog.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { toast } from '#renderer/ui/toast.ts';
import type { Subject } from '#shared/contract/grants.ts';
import type { ProfileDetail } from '#shared/contract/profiles.ts';
import { describeRemaining, isEmpty, nameSubject, NO_RIGHTS } from '../rights.ts';
import { GrantDialog, type GrantEdit } from './GrantDialog.tsx';
import { GrantTable } from './GrantTable.tsx';

type OpenDialog = { kind: 'edit'; subject: Subject | null } | { kind: 'remove'; subject: Subject };

export function Grants({ profile }: { profile: ProfileDetail }): ReactNode {
  const brain = useBrain();
  const { account, isAdmin } = useViewer();
  const target = { brain: brain.id, profile: profile.id };
  const list = useRead('grant.list', target);
  const [dialog, setDialog] = useState<OpenDialog | null>(null);
  const [report, setReport] = useState<{ title: string; text: string } | null>(null);
  const close = (): void => setDialog(null);

  async function save(edit: GrantEdit, revision: number): Promise<void> {
    setReport(null);
    const standing = await change('grant.set', { ...target, ...edit, revision });
    if (!isEmpty(edit.rights)) return;
    const title = `Removed the grant to ${nameSubject(edit.subject)}`;
    const text = describeRemaining(standing);
    const mayBeOwn = edit.subject.kind !== 'user' || edit.subject.name === account.username;
    // Giving up one's own Share takes this section away, and would take the report with it.
    if (mayBeOwn && !isAdmin) toast(`${title}. ${text}`);
    else setReport({ title, text });
  }

  const addButton = (
    <Button
      variant="default"
      leftSection={<Plus size={14} />}
      onClick={() => setDialog({ kind: 'edit', subject: null })}
    >
      Add grant
    </Button>
  );

  return (
    <Section
      title="Grants"
      description="Rights add up across grants. Admins always hold Manage and Share."
      actions={!brain.archived && addButton}
    >
      {report && (
        <Notice
          title={report.title}
          action={<CloseButton aria-label="Dismiss" onClick={() => setReport(null)} />}
        >
          {report.text}
        </Notice>
      )}
      <Loaded read={list}>
        {({ grants, revision }) => (
          <>
            {grants.length === 0 ? (
              <Text c="dimmed">No grants, so nobody can use these tools yet.</Text>
            ) : (
              <GrantTable
                grants={grants}
                readOnly={brain.archived}
                onEdit={(subject) => setDialog({ kind: 'edit', subject })}
                onRemove={(subject) => setDialog({ kind: 'remove', subject })}
              />
            )}
            {dialog?.kind === 'edit' && (
              <GrantDialog
                profileId={profile.id}
                subject={dialog.subject}
                grants={grants}
                revision={revision}
                onSave={save}
                onClose={close}
              />
            )}
            {dialog?.kind === 'remove' && (
              <ConfirmDialog
                title={`Remove the grant to ${nameSubject(dialog.subject)}?`}
                confirmLabel="Remove grant"
                onClose={close}
                onConfirm={() =>
                  save({ subject: dialog.subject, rights: NO_RIGHTS, expiresAt: null }, revision)
                }
              >
                It ends at once. Rights from other grants, or from the admin role, stay.
              </ConfirmDialog>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}

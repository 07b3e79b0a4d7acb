import { type ReactNode, useState } from 'react';
import { useChange } from '#renderer/app/queries.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { isShownAtFields } from '#renderer/ui/field-problems.ts';
import { ErrorNotice, fieldError, Notice } from '#renderer/ui/Notice.tsx';
import { NumberField } from '#renderer/ui/NumberField.tsx';
import type { ActivitySettings } from '#shared/contract/activity.ts';

interface Props {
  saved: ActivitySettings;
  onClose: () => void;
}

export function SettingsDialog({ saved, onClose }: Props): ReactNode {
  // Only what was edited is sent, so that someone else's change to the rest stays.
  const [edits, setEdits] = useState<Partial<ActivitySettings>>({});
  const saving = useChange('activity.configure');
  const { retentionDays, retentionEntries } = { ...saved, ...edits };
  const keepsLess =
    retentionDays < saved.retentionDays || retentionEntries < saved.retentionEntries;

  const field = (name: keyof ActivitySettings, label: string): ReactNode => (
    <NumberField
      label={label}
      required
      data-autofocus={name === 'retentionDays' || undefined}
      value={{ ...saved, ...edits }[name]}
      error={fieldError(saving.error, name)}
      onChange={(value) => setEdits({ ...edits, [name]: value })}
    />
  );
  return (
    <FormDialog
      title="Limits for this installation"
      submitLabel="Save"
      onSubmit={async () => (await saving.run(edits)) !== undefined}
      onClose={onClose}
    >
      {field('retentionDays', 'Days to keep calls')}
      {field('retentionEntries', 'Most calls to keep')}
      {field('idleMinutes', 'Minutes until an idle server stops')}
      {keepsLess && (
        <Notice tone="warning">Calls past the new limit are deleted, in every Brain.</Notice>
      )}
      {!isShownAtFields(saving.error, /^\$\.\w+$/) && <ErrorNotice error={saving.error} />}
    </FormDialog>
  );
}

import { Button, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { isRefusal } from '../app/client.ts';
import { type DialogProps, FormDialog } from './Dialog.tsx';
import { FieldChanges } from './Diff.tsx';
import { Notice } from './Notice.tsx';

interface Props<T> extends Omit<DialogProps, 'children'> {
  /** The editable values as they are stored now, from a read that stays fresh. */
  saved: T;
  revision: number;
  /** How fields are named, and their values shown, when someone else has changed them. */
  labels?: Partial<Record<keyof T, string>>;
  show?: { [K in keyof T]?: (value: T[K]) => string };
  onSave: (draft: T, revision: number) => Promise<unknown>;
  /** `error` is why the last save was refused. */
  children: (draft: T, edit: (patch: Partial<T>) => void, error: Error | null) => ReactNode;
}

/**
 * Edits something that has a revision. A save that is `stale` keeps the draft and shows the other
 * change. Saving over it replaces only the fields that this person edited.
 */
export function EditorDialog<T extends object>(props: Props<T>): ReactNode {
  const { saved, revision, labels, show, onSave, children, ...dialog } = props;
  const [base, setBase] = useState({ values: saved, revision });
  const [edits, setEdits] = useState<Partial<T>>({});
  const [isStale, setStale] = useState(false);
  const [failure, setFailure] = useState<Error | null>(null);
  // Within one revision, what is saved changes only as the things that it names are renamed.
  const shownRevision = isStale ? revision : base.revision;
  const draft = { ...(shownRevision === revision ? saved : base.values), ...edits };

  const shown = (values: T, field: keyof T): unknown =>
    show?.[field]?.(values[field]) ?? values[field];
  const theirs = (Object.keys(saved) as (keyof T & string)[])
    .filter((field) => JSON.stringify(saved[field]) !== JSON.stringify(base.values[field]))
    .map((field) => ({
      field: labels?.[field] ?? field,
      before: shown(base.values, field),
      after: shown(saved, field),
    }));

  async function save(): Promise<unknown> {
    setFailure(null);
    try {
      return await onSave(draft, shownRevision);
    } catch (error) {
      setFailure(error as Error);
      if (!isRefusal(error, 'stale')) throw error;
      setStale(true);
      return false;
    }
  }

  function takeTheirs(): void {
    setBase({ values: saved, revision });
    setEdits({});
    setStale(false);
  }

  return (
    <FormDialog
      {...dialog}
      isEdited={Object.keys(edits).length > 0}
      submitLabel={isStale ? 'Save over theirs' : 'Save'}
      onSubmit={save}
    >
      {/* Fields with a state of their own start afresh from the draft. */}
      <Stack key={`${base.revision} ${shownRevision}`}>
        {children(draft, (patch) => setEdits((earlier) => ({ ...earlier, ...patch })), failure)}
      </Stack>
      {isStale && (
        <Notice
          tone="warning"
          title="Someone changed this while you were editing"
          action={
            <Button variant="default" onClick={takeTheirs}>
              Take theirs
            </Button>
          }
        >
          Your draft is kept, and is not saved yet.
        </Notice>
      )}
      {isStale && <FieldChanges changes={theirs} />}
    </FormDialog>
  );
}

import { Button, Group, Modal, Stack } from '@mantine/core';
import { type ReactNode, type SyntheticEvent, useEffect, useRef, useState } from 'react';
import { focusFaultyField } from './field-problems.ts';
import { ErrorNotice, Notice } from './Notice.tsx';
import { useAction } from './useAction.ts';

export interface DialogProps {
  title: string;
  size?: 'md' | 'lg' | 'xl';
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is mounted, so each opening starts afresh. */
export function Dialog({ title, size = 'md', onClose, children }: DialogProps): ReactNode {
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  useEffect(() => () => opener?.focus(), [opener]);
  return (
    <Modal
      opened
      title={title}
      size={size}
      onClose={onClose}
      closeOnClickOutside={false}
      returnFocus={false}
      attributes={{ header: { role: 'presentation' } }}
    >
      {children}
    </Modal>
  );
}

interface FormProps extends DialogProps {
  submitLabel: string;
  danger?: boolean;
  disabled?: boolean;
  /** While it is, only Cancel discards the form: Escape is too easily pressed once too often. */
  isEdited?: boolean;
  /** The dialog closes when this resolves, unless to `false`. What it throws is shown. */
  onSubmit: () => Promise<unknown>;
}

/** The buttons stay in view, so whatever kept a long form open may lie outside it. */
function revealCause(form: HTMLFormElement | null): void {
  if (focusFaultyField(form)) return;
  const notices = form?.querySelectorAll('.notice:not(.sticky-actions > *)') ?? [];
  [...notices].at(-1)?.scrollIntoView({ block: 'nearest' });
}

export function FormDialog(props: FormProps): ReactNode {
  const { submitLabel, danger, disabled, isEdited, onSubmit, children, ...dialog } = props;
  const [wasDismissed, setDismissed] = useState(false);
  const submit = useAction(async () => {
    if ((await onSubmit()) !== false) dialog.onClose();
  });

  const form = useRef<HTMLFormElement>(null);
  const [attempts, setAttempts] = useState(0);
  useEffect(() => {
    if (attempts > 0) revealCause(form.current);
  }, [attempts]);

  function handleSubmit(event: SyntheticEvent): void {
    event.preventDefault();
    // React would pass it on to the form of a dialog underneath.
    event.stopPropagation();
    setDismissed(false);
    if (!submit.pending) void submit.run().then(() => setAttempts(attempts + 1));
  }

  return (
    <Dialog {...dialog} onClose={isEdited ? () => setDismissed(true) : dialog.onClose}>
      <form ref={form} onSubmit={handleSubmit}>
        <Stack>
          {children}
          <Stack className="sticky-actions" gap="sm">
            <ErrorNotice error={submit.error} />
            {wasDismissed && (
              <Notice tone="warning">Your changes are not saved. Cancel discards them.</Notice>
            )}
            <Group justify="flex-end" gap="xs">
              <Button variant="default" onClick={dialog.onClose}>
                Cancel
              </Button>
              <Button
                type="submit"
                color={danger ? 'red' : undefined}
                disabled={disabled}
                loading={submit.pending}
              >
                {submitLabel}
              </Button>
            </Group>
          </Stack>
        </Stack>
      </form>
    </Dialog>
  );
}

interface ConfirmProps extends DialogProps {
  confirmLabel: string;
  onConfirm: () => Promise<unknown>;
}

/** Asks before something that cannot be undone. */
export function ConfirmDialog({
  confirmLabel,
  onConfirm,
  children,
  ...dialog
}: ConfirmProps): ReactNode {
  return (
    <FormDialog {...dialog} danger submitLabel={confirmLabel} onSubmit={onConfirm}>
      <div>{children}</div>
    </FormDialog>
  );
}

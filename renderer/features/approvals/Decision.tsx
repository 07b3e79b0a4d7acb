import { Button, Group, Text } from '@mantine/core';
import { useHotkeys, useOs, useTimeout, useWindowEvent } from '@mantine/hooks';
import { type ReactNode, type RefObject, useRef, useState } from 'react';
import { call, refresh } from '#renderer/app/queries.ts';
import { toast, toastError } from '#renderer/ui/toast.ts';
import type { Approval } from '#shared/contract/calls.ts';

const ARMING_MS = 800;

/** False just after a call appears or the window is raised: that click was meant for another. */
function useArmed(): boolean {
  const [isArmed, setArmed] = useState(false);
  const timer = useTimeout(() => setArmed(true), ARMING_MS, { autoInvoke: true });
  useWindowEvent('focus', () => {
    setArmed(false);
    timer.clear();
    timer.start();
  });
  return isArmed;
}

/** A key that is held down decides one call, and none that is out of sight. */
function press(button: RefObject<HTMLButtonElement | null>, event: KeyboardEvent): void {
  const dialogs = [...document.querySelectorAll('[aria-modal="true"]')];
  const isCovered = dialogs.some((dialog) => !dialog.contains(button.current));
  if (!event.repeat && !isCovered && button.current?.checkVisibility()) button.current.click();
}

interface Props {
  approval: Approval;
  onDecided: () => void;
}

/** Mount one for each call, so that nothing carries over to the next. */
export function Decision({ approval, onDecided }: Props): ReactNode {
  const isArmed = useArmed();
  const [isSending, setSending] = useState(false);
  const allowButton = useRef<HTMLButtonElement>(null);
  const denyButton = useRef<HTMLButtonElement>(null);
  const modifier = useOs() === 'macos' ? '⌘' : 'Ctrl';
  useHotkeys([
    ['mod+Enter', (event) => press(allowButton, event)],
    ['mod+Backspace', (event) => press(denyButton, event)],
  ]);

  async function decide(allow: boolean): Promise<void> {
    setSending(true);
    try {
      await call('approval.decide', { id: approval.id, allow });
      toast(allow ? 'The call was allowed' : 'The call was denied');
      onDecided();
    } catch (error) {
      toastError(error as Error);
    }
    await refresh();
    setSending(false);
  }

  const span = approval.workflowId ? 'run' : 'session';
  const disabled = !isArmed || isSending;
  return (
    <Group gap="xs">
      <Button ref={allowButton} disabled={disabled} onClick={() => void decide(true)}>
        {approval.covers === 'session' ? `Allow for this ${span}` : 'Allow'}
      </Button>
      <Button
        ref={denyButton}
        variant="default"
        disabled={disabled}
        onClick={() => void decide(false)}
      >
        Deny
      </Button>
      <Text c="dimmed" size="xs" ml="auto">
        {modifier} Enter allows · {modifier} Backspace denies
      </Text>
    </Group>
  );
}

import { Button, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Notice } from '#renderer/ui/Notice.tsx';
import { ToolList } from '#renderer/ui/ToolList.tsx';
import type { CredentialsWanted, FoundTools, ServerAuth } from '#shared/contract/lanes.ts';
import { count } from '#shared/words.ts';
import { SetAside } from '../../../connectors/SetAside.tsx';
import { TRANSPORT_LABELS } from '../../../inspector/Launch.tsx';

const SUGGESTIONS = { oauth: 'Use OAuth', bearer: 'Use a bearer token' };

interface Props {
  preview: FoundTools | CredentialsWanted;
  auth: ServerAuth['kind'];
  onAuth: (kind: ServerAuth['kind']) => void;
}

/** Below a long form, the answer would otherwise go unseen. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'center' });
}

export function Preview({ preview, auth, onAuth }: Props): ReactNode {
  if (preview.outcome === 'unauthorized') {
    const { suggested, message } = preview;
    const action = auth !== suggested && (
      <Button variant="default" flex="none" onClick={() => onAuth(suggested)}>
        {SUGGESTIONS[suggested]}
      </Button>
    );
    return (
      <div ref={reveal}>
        <Notice tone="warning" action={action}>
          {message}
        </Notice>
      </div>
    );
  }

  const { tools, transport, setAside, querySecrets } = preview;
  return (
    <Stack gap="xs">
      <div ref={reveal}>
        <Notice
          tone="good"
          title={`Found ${count(tools.length, 'tool')} · ${TRANSPORT_LABELS[transport]}`}
        >
          None was called. Adding the server approves these, and later changes wait for a review.
          {querySecrets.length > 0 &&
            ` The key in the URL (${querySecrets.join(', ')}) moves to the vault.`}
        </Notice>
      </div>
      <SetAside tools={setAside} />
      {tools.length > 0 && <ToolList tools={tools} />}
    </Stack>
  );
}

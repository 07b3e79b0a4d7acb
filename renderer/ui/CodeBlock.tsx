import { ActionIcon, Tooltip } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { ServerText } from './ServerText.tsx';

/** `label` names the content for the copy button: "token" gives "Copy token". */
export function CodeBlock({ label, children }: { label: string; children: string }): ReactNode {
  const { copy, copied, error } = useClipboard();
  const hint = copied ? 'Copied' : `Copy ${label}`;
  return (
    <div className="code-block">
      <pre tabIndex={0}>
        <ServerText>{children}</ServerText>
      </pre>
      <Tooltip label={error ? 'Copying is blocked here. Select the text instead.' : hint}>
        <ActionIcon aria-label={hint} onClick={() => copy(children)}>
          {copied ? <Check size={14} /> : <Copy size={14} />}
        </ActionIcon>
      </Tooltip>
    </div>
  );
}

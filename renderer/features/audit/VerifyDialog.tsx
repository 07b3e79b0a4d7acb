import { Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { call } from '#renderer/app/queries.ts';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import type { Verification } from '#shared/contract/audit.ts';

function Result({ fault, entries, head, keptAt }: Verification): ReactNode {
  if (fault) {
    return (
      <Notice tone="bad" title="The audit is broken">
        {fault.message}
      </Notice>
    );
  }
  return (
    <>
      <Notice tone="good" title="The audit is intact">
        Entries 1 to {entries.toLocaleString('en')} hold.
        {keptAt !== null && ` The head that you kept is entry ${keptAt}.`}
      </Notice>
      <Text>Keep this head away from this computer, and enter it next time.</Text>
      <CodeBlock label="head">{head}</CodeBlock>
    </>
  );
}

export function VerifyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [kept, setKept] = useState('');
  const [result, setResult] = useState<Verification | null>(null);

  async function verify(): Promise<false> {
    setResult(null);
    setResult(await call('audit.verify', { head: kept.trim() || undefined }));
    return false;
  }

  return (
    <FormDialog
      title="Verify the audit"
      size="lg"
      submitLabel="Verify"
      onSubmit={verify}
      onClose={onClose}
    >
      <TextInput
        label="A head kept earlier"
        description="Optional. The chain shows an altered or deleted entry; only a kept head shows that all of it was rewritten."
        data-autofocus
        value={kept}
        onChange={({ target }) => setKept(target.value)}
      />
      {result && <Result {...result} />}
    </FormDialog>
  );
}

import { Button, Checkbox, CloseButton, Group, Stack, Text, Textarea } from '@mantine/core';
import { useFileDialog } from '@mantine/hooks';
import { FileUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { teamUrl } from '#renderer/app/client.ts';
import { useRead } from '#renderer/app/queries.ts';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { readTextFile } from '#renderer/ui/text-file.ts';
import { useAction } from '#renderer/ui/useAction.ts';
import type { ImportSource } from '#shared/contract/host-import.ts';
import type { HostFile } from '#shared/contract/hosts.ts';
import { LIMITS } from '#shared/limits.ts';
import { count } from '#shared/words.ts';
import { StepActions } from './StepActions.tsx';

interface ChosenFile {
  label: string;
  text: string;
}

async function readChosen(file: File): Promise<ChosenFile> {
  const { name, text } = await readTextFile(
    file,
    LIMITS.hostFileBytes,
    'Paste its servers instead.',
  );
  return { label: name, text };
}

function Holdings({ host }: { host: HostFile }): ReactNode {
  if (host.problem) return <Status tone="bad">Unreadable</Status>;
  return (
    <Group gap="sm" wrap="nowrap" className="import-aside">
      {host.plaintextKeys > 0 && (
        <Status tone="warning">{count(host.plaintextKeys, 'key')} in plain text</Status>
      )}
      <Text c="dimmed">{count(host.servers.length, 'server')}</Text>
    </Group>
  );
}

export function SourcesStep({
  onNext,
}: {
  onNext: (sources: ImportSource[]) => Promise<void>;
}): ReactNode {
  const list = useRead('host.list', teamUrl ? null : {});
  const [unticked, setUnticked] = useState<string[]>([]);
  const [files, setFiles] = useState<ChosenFile[]>([]);
  const [pasted, setPasted] = useState('');
  const next = useAction(onNext);
  const choose = useAction(async (chosen: File[]) => {
    setFiles([...files, ...(await Promise.all(chosen.map(readChosen)))]);
  });
  const picker = useFileDialog({
    resetOnOpen: true,
    onChange: (chosen) => void choose.run([...(chosen ?? [])]),
  });

  const found = (list.data?.hosts ?? []).filter(
    ({ servers, skipped, problem }) => problem || servers.length + skipped.length > 0,
  );
  const ticked = found.filter(({ file, problem }) => !problem && !unticked.includes(file));
  const sources: ImportSource[] = [
    ...ticked.map(({ file }) => ({ path: file })),
    ...files,
    ...(pasted.trim() ? [{ text: pasted }] : []),
  ];

  function toggle(file: string, isTicked: boolean): void {
    setUnticked(isTicked ? unticked.filter((other) => other !== file) : [...unticked, file]);
  }

  return (
    <Stack>
      <Text c="dimmed">
        {list.data && found.length === 0 && 'No host on this machine has servers to import. '}
        {found.length > 0
          ? 'Choose where to import from.'
          : 'Choose a config file, or paste one.'}{' '}
        Nothing runs or changes until you have reviewed it.
      </Text>
      {found.length + files.length > 0 && (
        <ul className="rows import-rows" aria-label="Config files">
          {found.map((host) => (
            <li key={host.file}>
              <Checkbox
                label={host.title}
                description={<ServerText>{host.problem ?? host.file}</ServerText>}
                disabled={host.problem !== null}
                checked={ticked.includes(host)}
                onChange={(event) => toggle(host.file, event.target.checked)}
              />
              <Holdings host={host} />
            </li>
          ))}
          {files.map((file, index) => (
            <li key={index}>
              <ServerText>{file.label}</ServerText>
              <CloseButton
                aria-label={`Remove ${file.label}`}
                onClick={() => setFiles(files.toSpliced(index, 1))}
              />
            </li>
          ))}
        </ul>
      )}
      <Textarea
        label="Paste a config"
        description="A whole file in JSON or TOML, or the snippet from a server’s README."
        rows={4}
        spellCheck={false}
        autoComplete="off"
        placeholder='{ "mcpServers": { … } }'
        styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
        value={pasted}
        onChange={(event) => setPasted(event.target.value)}
      />
      <StepActions notice={<ErrorNotice error={next.error ?? choose.error ?? list.error} />}>
        <Button variant="default" leftSection={<FileUp size={14} />} onClick={picker.open}>
          Choose a file…
        </Button>
        <Button
          disabled={sources.length === 0}
          loading={next.pending}
          onClick={() => next.run(sources)}
        >
          Review
        </Button>
      </StepActions>
    </Stack>
  );
}

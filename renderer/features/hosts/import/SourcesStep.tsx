import { Button, Checkbox, CloseButton, Group, Stack, Text, Textarea } from '@mantine/core';
import { useFileDialog } from '@mantine/hooks';
import { FileUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { teamUrl } from '#renderer/app/client.ts';
import { useRead } from '#renderer/app/queries.ts';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import { count } from '#renderer/ui/words.ts';
import type { ImportSource } from '#shared/contract/host-import.ts';
import type { HostFile } from '#shared/contract/hosts.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { decodeText } from '#shared/text.ts';

interface ChosenFile {
  label: string;
  text: string;
}

async function readChosen(file: File): Promise<ChosenFile> {
  if (file.size > LIMITS.hostFileBytes) {
    const limit = `${LIMITS.hostFileBytes / 1024 ** 2} MiB`;
    throw new Refusal(
      'too_large',
      `${file.name} is larger than the limit of ${limit}. Paste its servers instead.`,
    );
  }
  return { label: file.name, text: decodeText(new Uint8Array(await file.arrayBuffer())) };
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
        {list.data && found.length === 0
          ? 'No host on this machine has servers to import. Choose a config file, or paste one.'
          : 'Choose where to import from. Nothing runs or changes until you have reviewed it.'}
      </Text>
      {found.length + files.length > 0 && (
        <ul className="rows import-rows" aria-label="Config files">
          {found.map((host) => (
            <li key={host.file}>
              <Checkbox
                label={host.name}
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
      <ErrorNotice error={next.error ?? choose.error ?? list.error} />
      <Group justify="space-between" className="sticky-actions">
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
      </Group>
    </Stack>
  );
}

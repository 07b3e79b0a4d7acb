import { Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { useFileDialog } from '@mantine/hooks';
import { FileUp } from 'lucide-react';
import { type DragEvent, type ReactNode, useState } from 'react';
import { desktop } from '#renderer/app/client.ts';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { readTextFile } from '#renderer/ui/text-file.ts';
import { useAction } from '#renderer/ui/useAction.ts';
import type { PickedFile } from '#shared/bridge.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import './manifests.css';

async function readOne(files: File[]): Promise<PickedFile | null> {
  const [file, another] = files;
  if (!file) return null;
  if (another) throw new Refusal('invalid', 'Drop one manifest at a time.');
  const remedy = 'Check that it is the right file, or remove tools from it.';
  return readTextFile(file, LIMITS.manifestBytes, remedy);
}

interface Props {
  submitLabel: string;
  /** What it throws is shown. */
  onPick: (file: PickedFile) => Promise<void> | void;
}

/** Takes a manifest's text from the file picker, a drop or a paste. */
export function ManifestPicker({ submitLabel, onPick }: Props): ReactNode {
  const [pasted, setPasted] = useState('');
  const [isOver, setOver] = useState(false);
  const take = useAction(async (source: PickedFile | Promise<PickedFile | null>) => {
    const file = await source;
    if (file) await onPick(file);
  });
  const fileInput = useFileDialog({
    multiple: false,
    resetOnOpen: true,
    accept: '.json,application/json',
    onChange: (files) => void take.run(readOne([...(files ?? [])])),
  });

  function choose(): void {
    if (desktop) void take.run(desktop.pickManifest());
    else fileInput.open();
  }

  function dragOver(event: DragEvent): void {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setOver(true);
  }

  function drop(event: DragEvent): void {
    setOver(false);
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    void take.run(readOne([...event.dataTransfer.files]));
  }

  return (
    <Stack onDragOver={dragOver} onDragLeave={() => setOver(false)} onDrop={drop}>
      <div className="drop-zone" data-over={isOver || undefined}>
        <FileUp size={22} />
        <Text fw={500}>Drop a manifest here</Text>
        <Text c="dimmed">A JSON file that says how to reach a server, and which tools it has.</Text>
        <Button
          mt={6}
          variant={pasted.trim() ? 'default' : 'filled'}
          onClick={choose}
          data-autofocus
        >
          Choose a file…
        </Button>
      </div>
      <Textarea
        label="Or paste it"
        rows={5}
        spellCheck={false}
        placeholder='{ "key": "…", "name": "…", "transport": "stdio", … }'
        styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
        value={pasted}
        onChange={(event) => setPasted(event.target.value)}
      />
      <ErrorNotice error={take.error} />
      <Group justify="flex-end">
        <Button
          disabled={!pasted.trim()}
          loading={take.pending}
          onClick={() => take.run({ name: 'Pasted manifest', text: pasted })}
        >
          {submitLabel}
        </Button>
      </Group>
    </Stack>
  );
}

import { Button, FileButton, Group, Text } from '@mantine/core';
import { type ReactNode, useRef, useState } from 'react';
import { call } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { saveFile } from '#renderer/ui/download.ts';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { readTextFile } from '#renderer/ui/text-file.ts';
import { toast } from '#renderer/ui/toast.ts';
import { useAction } from '#renderer/ui/useAction.ts';
import type { PickedFile } from '#shared/bridge.ts';
import { LIMITS } from '#shared/limits.ts';
import { ApplyDialog } from './ApplyDialog.tsx';

/** For admins. */
export function BrainFile(): ReactNode {
  const brain = useBrain();
  const forgetChoice = useRef<() => void>(null);
  const [chosen, setChosen] = useState<PickedFile | null>(null);
  const choosing = useAction(async (file: File) => {
    forgetChoice.current?.();
    setChosen(await readTextFile(file, LIMITS.brainFileBytes, 'Split it.'));
  });
  const exporting = useAction(async () => {
    const { text, warning } = await call('brain.export', { brain: brain.id });
    saveFile(`${brain.name}.brain.json`, [text]);
    if (warning) toast(warning);
  });

  return (
    <Section title="As a file">
      <ErrorNotice error={exporting.error ?? choosing.error} />
      <ul className="rows">
        <Group component="li" wrap="nowrap">
          <Text flex={1}>Save its configuration as one JSON file, without secrets.</Text>
          <Button
            variant="default"
            loading={exporting.pending}
            onClick={() => void exporting.run()}
          >
            Export
          </Button>
        </Group>
        {!brain.archived && (
          <Group component="li" wrap="nowrap">
            <Text flex={1}>Make it match a file. You see the changes first.</Text>
            <FileButton
              resetRef={forgetChoice}
              onChange={(file) => file && void choosing.run(file)}
            >
              {(props) => (
                <Button {...props} variant="default">
                  Apply a file
                </Button>
              )}
            </FileButton>
          </Group>
        )}
      </ul>
      {chosen && <ApplyDialog file={chosen} onClose={() => setChosen(null)} />}
    </Section>
  );
}

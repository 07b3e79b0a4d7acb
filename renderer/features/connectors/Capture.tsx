import { Button, Group, Stack, TextInput } from '@mantine/core';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { split } from 'shlex';
import { call } from '#renderer/app/queries.ts';
import { isShownAtFields, useFocusOnProblem } from '#renderer/ui/field-problems.ts';
import { ErrorNotice, fieldError, Notice } from '#renderer/ui/Notice.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import type { Input } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { CommandLine } from '../inspector/Launch.tsx';
import type { Candidate } from './Review.tsx';

type Source = Input<'manifest.capture'>['source'];

const FIELDS = {
  command: {
    label: 'Command',
    description:
      'The program and its arguments. No shell runs it: put single quotes around a word with spaces or backslashes.',
    placeholder: 'npx -y @modelcontextprotocol/server-memory@2026.8.31',
  },
  url: {
    label: 'Server URL',
    description: 'Its tools are listed, and none is called.',
    placeholder: 'https://example.com/mcp',
  },
};

const FIELD_PATH = /^\$\.(?:key|name)$/;

function wordsOf(line: string): string[] {
  try {
    return split(line);
  } catch {
    throw new Refusal(
      'invalid',
      'The command has an open quote, or ends in a backslash. Close it.',
    );
  }
}

interface Props {
  from: keyof typeof FIELDS;
  onCapture: (candidate: Candidate) => Promise<void>;
}

/** Writes a manifest from a live server. A program starts only once its words are confirmed. */
export function Capture({ from, onCapture }: Props): ReactNode {
  const [key, setKey] = useState('');
  const [name, setName] = useState('');
  const [line, setLine] = useState('');
  const [words, setWords] = useState<string[] | null>(null);

  async function capture(source: Source): Promise<void> {
    const { manifest, setAside } = await call('manifest.capture', {
      key,
      name: name.trim() || undefined,
      source,
    });
    await onCapture({
      name: `Captured from a ${from === 'url' ? 'URL' : 'command'}`,
      text: JSON.stringify(manifest),
      setAside,
    });
  }
  const next = useAction(async () =>
    from === 'url' ? capture({ url: line }) : setWords(wordsOf(line)),
  );
  const run = useAction(([command = '', ...rest]: string[]) =>
    capture({ command, arguments: rest }),
  );
  const error = next.error ?? run.error;
  const form = useFocusOnProblem(error);

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (!next.pending) void next.run();
  }

  function editLine(text: string): void {
    setLine(text);
    setWords(null);
    run.reset();
  }

  return (
    <form ref={form} onSubmit={submit}>
      <Stack>
        <TextInput
          {...FIELDS[from]}
          required
          spellCheck={false}
          readOnly={run.pending}
          value={line}
          onChange={(event) => editLine(event.target.value)}
        />
        <Group grow align="flex-start">
          <TextInput
            label="Key"
            description="Its lasting identifier: letters, digits and . _ -"
            placeholder="memory"
            required
            value={key}
            error={fieldError(error, 'key')}
            onChange={(event) => setKey(event.target.value)}
          />
          <TextInput
            label="Name"
            description="What people see in lists"
            placeholder="Memory"
            value={name}
            error={fieldError(error, 'name')}
            onChange={(event) => setName(event.target.value)}
          />
        </Group>
        {words && (
          <Notice
            tone="warning"
            title="This program will run on the computer that holds the catalogue"
          >
            <Stack gap="xs">
              It can do whatever this app can. It is asked for its tools, then stopped.
              <CommandLine words={words} />
            </Stack>
          </Notice>
        )}
        <ErrorNotice error={isShownAtFields(error, FIELD_PATH) ? null : error} />
        <Group justify="flex-end">
          {words ? (
            // A button of its own, so that a second Enter cannot confirm.
            <Button key="confirm" loading={run.pending} onClick={() => run.run(words)}>
              Start it and list its tools
            </Button>
          ) : (
            <Button type="submit" loading={next.pending}>
              {from === 'url' ? 'Find tools' : 'Continue'}
            </Button>
          )}
        </Group>
      </Stack>
    </form>
  );
}

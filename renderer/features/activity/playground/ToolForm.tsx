import { Button, Group, SegmentedControl, Stack, Text, Textarea } from '@mantine/core';
import { Play } from 'lucide-react';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { change, useChange } from '#renderer/app/queries.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { SchemaForm } from '#renderer/ui/SchemaForm.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import { asText } from '#renderer/ui/as-text.ts';
import type { CallAnswer } from '#shared/contract/calls.ts';
import type { Input } from '#shared/contract/index.ts';
import type { JsonObject, Tool } from '#shared/manifest.ts';
import { Answer, isObject } from './Answer.tsx';
import { OwnApproval } from './OwnApproval.tsx';

function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text.trim() || '{}');
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

interface Props {
  toolset: Input<'tools.list'>;
  tool: Tool;
}

export function ToolForm({ toolset, tool }: Props): ReactNode {
  const [values, setValues] = useState<JsonObject>({});
  /** Null while the form is shown. */
  const [json, setJson] = useState<string | null>(null);
  const [answer, setAnswer] = useState<CallAnswer | null>(null);
  const input = json === null ? values : parseObject(json);
  const calling = useAction(async () => {
    setAnswer(null);
    setAnswer(await change('tools.call', { ...toolset, name: tool.name, arguments: input }));
  });

  const cancelling = useChange('activity.cancel');

  function switchTo(mode: string): void {
    if (input) setValues(input);
    setJson(mode === 'JSON' ? asText(input) : null);
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (input && !calling.pending) void calling.run();
  }

  const modes = (
    <SegmentedControl
      aria-label="Enter arguments as"
      size="xs"
      data={['Form', 'JSON']}
      value={json === null ? 'Form' : 'JSON'}
      disabled={!input}
      onChange={switchTo}
    />
  );
  return (
    <>
      {tool.description && (
        <Text>
          <ServerText>{tool.description}</ServerText>
        </Text>
      )}
      <Section title="Arguments" actions={modes}>
        <form onSubmit={submit}>
          <Stack>
            {json === null ? (
              <SchemaForm schema={tool.inputSchema} value={values} onChange={setValues} />
            ) : (
              <Textarea
                aria-label="Arguments as JSON"
                autosize
                minRows={4}
                spellCheck={false}
                styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
                value={json}
                error={!input && 'Enter a JSON object, such as {"name": "value"}.'}
                onChange={({ target }) => setJson(target.value)}
              />
            )}
            <Group>
              <Button
                type="submit"
                leftSection={<Play size={14} />}
                disabled={!input}
                loading={calling.pending}
              >
                Call
              </Button>
              {calling.pending && (
                <Button
                  variant="default"
                  onClick={() => void cancelling.run({ brain: toolset.brain, name: tool.name })}
                >
                  Cancel
                </Button>
              )}
            </Group>
          </Stack>
        </form>
      </Section>
      {calling.pending && <OwnApproval brain={toolset.brain} name={tool.name} />}
      <ErrorNotice error={calling.error ?? cancelling.error} />
      {answer && <Answer answer={answer} />}
    </>
  );
}

import { SegmentedControl, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { CodeBlock } from '#renderer/ui/CodeBlock.tsx';
import { Section } from '#renderer/ui/Detail.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { asList } from '#renderer/ui/schema.ts';
import { asText } from '#renderer/ui/as-text.ts';
import type { CallAnswer } from '#shared/contract/calls.ts';
import type { JsonObject } from '#shared/manifest.ts';

/** More than this would freeze the window. */
const SHOWN_CHARACTERS = 50_000;
const SHOWN_BLOCKS = 50;
/** Pixels only: an SVG is a document. */
const PICTURE = /^image\/(png|jpeg|gif|webp|avif)$/;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function Excerpt({ label, value }: { label: string; value: unknown }): ReactNode {
  const text = asText(value);
  return (
    <>
      <CodeBlock label={label}>{text.slice(0, SHOWN_CHARACTERS)}</CodeBlock>
      {text.length > SHOWN_CHARACTERS && (
        <Text c="dimmed">This is the start of {text.length.toLocaleString('en')} characters.</Text>
      )}
    </>
  );
}

/** Nothing that a server returns is followed, fetched or read as markup. */
function Block({ block }: { block: unknown }): ReactNode {
  const { type, text, data, mimeType } = isObject(block) ? block : {};
  if (type === 'text' && typeof text === 'string') return <Excerpt label="text" value={text} />;
  const isPicture = type === 'image' && typeof mimeType === 'string' && PICTURE.test(mimeType);
  if (!isPicture || typeof data !== 'string') return <Excerpt label="content" value={block} />;
  return (
    <img
      className="activity-picture"
      alt="Returned by the tool"
      src={`data:${mimeType};base64,${data}`}
    />
  );
}

function Content({ result }: { result: JsonObject }): ReactNode {
  const blocks = asList(result.content);
  const { structuredContent } = result;
  return (
    <>
      {blocks.slice(0, SHOWN_BLOCKS).map((block, index) => (
        <Block key={index} block={block} />
      ))}
      {blocks.length > SHOWN_BLOCKS && (
        <Text c="dimmed">
          These are the first {SHOWN_BLOCKS} of {blocks.length} parts.
        </Text>
      )}
      {structuredContent !== undefined && (
        <>
          <Text fw={500}>Structured content</Text>
          <Excerpt label="structured content" value={structuredContent} />
        </>
      )}
      {blocks.length === 0 && structuredContent === undefined && <Text>It has no content.</Text>}
    </>
  );
}

export function Answer({ answer }: { answer: CallAnswer }): ReactNode {
  const [mode, setMode] = useState('Content');
  if ('rpcError' in answer) {
    return (
      <Section title="Result">
        <Notice tone="bad">The server answered with an error.</Notice>
        <Excerpt label="error" value={answer.rpcError} />
      </Section>
    );
  }
  const { result } = answer;
  const modes = (
    <SegmentedControl
      aria-label="Show the result as"
      size="xs"
      data={['Content', 'Raw']}
      value={mode}
      onChange={setMode}
    />
  );
  return (
    <Section title="Result" actions={modes}>
      {result.isError === true && <Notice tone="bad">The tool reported an error.</Notice>}
      {mode === 'Raw' ? <Excerpt label="result" value={result} /> : <Content result={result} />}
    </Section>
  );
}

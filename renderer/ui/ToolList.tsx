import { Badge, Button, Stack, Text } from '@mantine/core';
import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Tool } from '#shared/manifest.ts';
import { count } from '#shared/words.ts';
import { CodeBlock } from './CodeBlock.tsx';
import { FilterInput } from './FilterInput.tsx';
import { SchemaTable } from './SchemaTable.tsx';
import { ServerText } from './ServerText.tsx';
import { asText } from './as-text.ts';

/** A list longer than this gets a filter. */
const SHORT_LIST = 20;

interface Props<T> {
  tools: T[];
  /** Shown at the end of a tool's row: its connection, or its state. */
  aside?: (tool: T) => ReactNode;
}

export function ToolList<T extends Tool>({ tools, aside }: Props<T>): ReactNode {
  const [filter, setFilter] = useState('');
  const hasFilter = tools.length > SHORT_LIST;
  const wanted = hasFilter ? filter.trim().toLowerCase() : '';
  const rows = [...tools.entries()].filter(([, { name, description = '' }]) =>
    `${name} ${description}`.toLowerCase().includes(wanted),
  );
  return (
    <Stack gap="xs">
      {hasFilter && (
        <FilterInput
          size="xs"
          aria-label="Filter tools"
          placeholder={`Filter ${count(tools.length, 'tool')}`}
          value={filter}
          onChange={setFilter}
        />
      )}
      {rows.length === 0 ? (
        <Text c="dimmed">{wanted ? 'No tool matches the filter.' : 'No tools.'}</Text>
      ) : (
        <ul className="rows" aria-label="Tools">
          {rows.map(([index, tool]) => (
            <ToolRow key={`${index} ${tool.name}`} tool={tool} aside={aside?.(tool)} />
          ))}
        </ul>
      )}
    </Stack>
  );
}

function ToolRow({ tool, aside }: { tool: Tool; aside: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { readOnlyHint, destructiveHint } = tool.annotations ?? {};
  const hint = readOnlyHint === true ? 'Read-only' : destructiveHint === true && 'Destructive';
  return (
    <li className="tool">
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <ChevronRight size={14} />
          <code>
            <ServerText>{tool.name}</ServerText>
          </code>
          <span className="tool-gist">
            {!isOpen && <ServerText>{tool.description}</ServerText>}
          </span>
          {hint && (
            <Badge flex="none" title="The server says so. It is not checked.">
              {hint}
            </Badge>
          )}
          {aside}
        </summary>
        {isOpen && <ToolDetail tool={tool} />}
      </details>
    </li>
  );
}

function ToolDetail({ tool }: { tool: Tool }): ReactNode {
  const [showsJson, setShowsJson] = useState(false);
  return (
    <Stack gap="sm" p="0.25rem 1rem 0.875rem 2.125rem">
      <ServerText>{tool.description}</ServerText>
      <SchemaTable schema={tool.inputSchema} />
      {tool.outputSchema && <SchemaTable schema={tool.outputSchema} noun="Result field" />}
      <div>
        <Button
          variant="default"
          size="compact-xs"
          fz="xs"
          onClick={() => setShowsJson(!showsJson)}
        >
          {showsJson ? 'Hide JSON' : 'Show JSON'}
        </Button>
      </div>
      {showsJson && <CodeBlock label="JSON">{asText(tool)}</CodeBlock>}
    </Stack>
  );
}

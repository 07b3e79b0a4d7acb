import { Button, SegmentedControl, Text, Textarea } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { EditorDialog } from '#renderer/ui/Editor.tsx';
import { Folded } from '#renderer/ui/Folded.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { FILTER_MODES, type ToolFilter } from '#shared/contract/connections.ts';
import { count } from '#shared/words.ts';
import { placeOf, type SectionProps } from '../sections/section.ts';
import { ToolChoices } from '../ToolChoices.tsx';
import { useToolNames } from './useToolNames.ts';

const MODES = {
  all: { label: 'All tools', meaning: 'Every approved tool is offered.' },
  allow: { label: 'Allow-list', meaning: 'Only the tools that you choose are offered.' },
  block: { label: 'Block-list', meaning: 'The tools that you choose are hidden.' },
};

interface FieldsProps {
  cached: string[];
  tools: string[];
  onChange: (tools: string[]) => void;
}

const namesIn = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

function NameFields({ cached, tools, onChange }: FieldsProps): ReactNode {
  // What was in the filter at the start keeps a checkbox, even if the server does not list it.
  const [initial] = useState(tools);
  const [text, setText] = useState('');
  const [ticked, setTicked] = useState(tools);
  const uncached = initial.filter((name) => !cached.includes(name));
  const names = [...uncached, ...cached];

  function update(nextTicked: string[], nextText: string): void {
    setTicked(nextTicked);
    setText(nextText);
    onChange([...new Set([...nextTicked, ...namesIn(nextText)])]);
  }

  return (
    <>
      {cached.length === 0 && (
        <Notice>No tools are cached. Test the connection first to choose from a list.</Notice>
      )}
      {names.length > 0 && (
        <ToolChoices
          names={names}
          notes={new Map(uncached.map((name) => [name, 'Not cached']))}
          chosen={ticked}
          onChange={(next) => update(next, text)}
        />
      )}
      <Textarea
        label={names.length > 0 ? 'Other tool names' : 'Tool names'}
        description="Exact names, separated by spaces, commas or lines."
        autosize
        maxRows={5}
        spellCheck={false}
        value={text}
        onChange={(event) => update(ticked, event.target.value)}
      />
    </>
  );
}

function FilterDialog(props: SectionProps & { saved: ToolFilter; onClose: () => void }): ReactNode {
  const cached = useToolNames(props);
  return (
    <EditorDialog<ToolFilter>
      title="Edit tool filter"
      size="lg"
      saved={props.saved}
      revision={props.connection.revision}
      show={{ mode: (mode) => MODES[mode].label, tools: (tools) => tools.join('\n') }}
      onSave={({ mode, tools }, revision) =>
        change('connection.setFilter', {
          ...placeOf(props),
          revision,
          mode,
          tools: mode === 'all' ? [] : tools,
        })
      }
      onClose={props.onClose}
    >
      {({ mode, tools }, edit) => (
        <>
          <SegmentedControl<ToolFilter['mode']>
            aria-label="Kind of filter"
            data={FILTER_MODES.map((value) => ({ value, label: MODES[value].label }))}
            value={mode}
            onChange={(next) => edit({ mode: next })}
          />
          <Text c="dimmed">
            {MODES[mode].meaning} {mode === 'allow' && tools.length === 0 && 'None is chosen yet.'}
          </Text>
          {mode !== 'all' && cached && (
            <NameFields cached={cached} tools={tools} onChange={(next) => edit({ tools: next })} />
          )}
        </>
      )}
    </EditorDialog>
  );
}

export function Filter(props: SectionProps): ReactNode {
  const { connection, canChange } = props;
  const [isEditing, setEditing] = useState(false);
  const filter = connection.configuration?.filter;
  if (!filter) return null;
  const edit = (
    <Button variant="default" onClick={() => setEditing(true)}>
      Edit filter
    </Button>
  );
  return (
    <Section
      title="Tool filter"
      description="Which tools people and devices can see and call."
      actions={canChange && edit}
    >
      <Properties>
        <Property label="Filter">
          {MODES[filter.mode].label}
          {filter.mode !== 'all' && ` of ${count(filter.tools.length, 'name')}`}
        </Property>
        {filter.mode !== 'all' && (
          <Property label={filter.mode === 'allow' ? 'Allowed' : 'Blocked'}>
            <Folded>
              <code>
                <ServerText>{filter.tools.join(', ')}</ServerText>
              </code>
            </Folded>
            {filter.tools.length === 0 && 'None'}
          </Property>
        )}
        <Property label="Offered now">{count(connection.toolCount, 'tool')}</Property>
      </Properties>
      {isEditing && canChange && (
        <FilterDialog {...props} saved={filter} onClose={() => setEditing(false)} />
      )}
    </Section>
  );
}

import { Autocomplete, Button, NativeSelect, SimpleGrid, Stack, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { link } from '#renderer/app/route.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { Named } from '#shared/contract/fields.ts';
import type { AccessMatrix, Explanation } from '#shared/contract/rights.ts';

export interface Question {
  user: string;
  profile: string;
}

interface Form extends Question {
  environment: string;
  connection: string;
  tool: string;
}

const OUTCOMES = {
  passed: { tone: 'good', word: 'Yes' },
  failed: { tone: 'bad', word: 'No' },
  skipped: { tone: 'neutral', word: 'Not reached' },
} as const;

function options(things: Named[] = [], none?: string): { value: string; label: string }[] {
  const listed = things.map(({ id, name }) => ({
    value: id,
    label: name,
  }));
  return none ? [{ value: '', label: none }, ...listed] : listed;
}

function Answer({ allowed, steps, profileId }: Explanation & { profileId: string }): ReactNode {
  const failed = steps.find(({ outcome }) => outcome === 'failed');
  const open = (
    <Button component="a" variant="default" flex="none" href={link('profiles', profileId)}>
      Open tool group
    </Button>
  );
  return (
    <Stack>
      <Notice tone={allowed ? 'good' : 'bad'} title={allowed ? 'Allowed' : 'Refused'} action={open}>
        <ServerText>{failed?.message ?? 'Every step passes. No server was contacted.'}</ServerText>
      </Notice>
      <ol className="rows explain-steps" aria-label="Steps">
        {steps.map(({ id, title, outcome, notes }) => (
          <li key={id} data-outcome={outcome}>
            <div>
              {title}
              {notes.map((note) => (
                <Text key={note} c="dimmed" size="xs">
                  <ServerText>{note}</ServerText>
                </Text>
              ))}
            </div>
            <Status tone={OUTCOMES[outcome].tone}>{OUTCOMES[outcome].word}</Status>
          </li>
        ))}
      </ol>
    </Stack>
  );
}

interface Props {
  matrix: AccessMatrix;
  initial: Question;
  onClose: () => void;
}

export function ExplainDialog({ matrix, initial, onClose }: Props): ReactNode {
  const brain = useBrain().id;
  const about = (id: string): Omit<Form, 'user'> => ({
    profile: id,
    environment: matrix.profiles.find((profile) => profile.id === id)?.environment?.id ?? '',
    connection: '',
    tool: '',
  });
  const [form, setForm] = useState({ user: initial.user, ...about(initial.profile) });
  const edit = (fields: Partial<Form>): void => setForm({ ...form, ...fields });
  const [tool] = useDebouncedValue(form.tool.trim(), 250);

  const { user, profile } = form;
  const connection = form.connection || undefined;
  const question = { brain, user, profile, connection, environment: form.environment || null };
  const environments = useRead('environment.list', { brain }).data?.environments;
  const connections = useRead('profile.get', { brain, profile }).data?.connections;
  const tools = useRead('rights.explain', question).data?.tools;
  const answer = useRead('rights.explain', connection && tool ? { ...question, tool } : question);

  return (
    <Dialog title="Why can or can’t this person use it?" size="lg" onClose={onClose}>
      <SimpleGrid cols={3} spacing="xs" mb="md">
        <NativeSelect
          label="Person"
          data-autofocus
          data={options(matrix.people)}
          value={user}
          onChange={({ target }) => edit({ user: target.value })}
        />
        <NativeSelect
          label="Tool group"
          data={options(matrix.profiles)}
          value={profile}
          onChange={({ target }) => edit(about(target.value))}
        />
        <NativeSelect
          label="Environment"
          data={options(environments, 'None')}
          value={form.environment}
          onChange={({ target }) => edit({ environment: target.value })}
        />
        <NativeSelect
          label="Connection"
          data={options(connections, 'Whole group')}
          value={form.connection}
          onChange={({ target }) => edit({ connection: target.value, tool: '' })}
        />
        <Autocomplete
          label="Tool"
          placeholder={connection ? 'Name of a tool' : 'Choose a connection first'}
          style={{ gridColumn: 'span 2' }}
          disabled={!connection}
          data={tools}
          limit={50}
          value={form.tool}
          onChange={(name) => edit({ tool: name })}
        />
      </SimpleGrid>
      <Loaded read={answer}>
        {(explanation) => <Answer {...explanation} profileId={profile} />}
      </Loaded>
    </Dialog>
  );
}

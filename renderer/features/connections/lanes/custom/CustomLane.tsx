import { Button, Group, Stack, TextInput } from '@mantine/core';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { call, change, useRead } from '#renderer/app/queries.ts';
import { isShownAtFields, useFocusOnProblem } from '#renderer/ui/field-problems.ts';
import { fieldError } from '#renderer/ui/Notice.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import type { Output } from '#shared/contract/index.ts';
import type { ServerAuth } from '#shared/contract/lanes.ts';
import { AddError } from '../AddError.tsx';
import type { LaneProps } from '../lane.ts';
import { SelfService } from '../SelfService.tsx';
import { useAddServer } from '../useAddServer.ts';
import { AuthFields, blankAuth } from './AuthFields.tsx';
import { Preview } from './Preview.tsx';

const EXAMPLE_RECIPE = 'context7';
const FIELD_PATH = /^\$\.(?:name|description|url|auth\.token|auth\.headers\[)/;

interface Address {
  url: string;
  auth: ServerAuth;
}

function Form(lane: LaneProps): ReactNode {
  const [name, setName] = useState('');
  const [description, setDescription] = useState('');
  const [address, setAddress] = useState<Address>({ url: '', auth: { kind: 'none' } });
  const [answer, setAnswer] = useState<{ of: Address; reply: Output<'server.find'> }>();
  const adding = useAddServer(lane);
  const finding = useAction(async () => {
    adding.reset();
    setAnswer(undefined);
    setAnswer({ of: address, reply: await call('server.find', { ...lane.scope, ...address }) });
  });
  const recipes = useRead('catalog.list', {}).data?.recipes;
  const example = recipes?.find(({ key }) => key === EXAMPLE_RECIPE);

  // An edit makes a new address, which drops the preview, and one that is still on its way.
  const preview = answer?.of === address ? answer.reply : null;
  const listed = preview?.outcome === 'listed' ? preview : null;
  const oauth = address.auth.kind === 'oauth';
  const canAdd = oauth || listed !== null;
  const error = adding.error ?? finding.error;
  const form = useFocusOnProblem(error);

  function edit(patch: Partial<Address>): void {
    setAddress({ ...address, ...patch });
    finding.reset();
    adding.reset();
  }

  function fillIn(recipe: { name: string; description: string; url: string }): void {
    setName(recipe.name);
    setDescription(recipe.description);
    edit({ url: recipe.url, auth: { kind: 'none' } });
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (finding.pending || adding.pending) return;
    if (!canAdd) return void finding.run();
    const found = listed ? { transport: listed.transport, tools: listed.tools } : undefined;
    const input = { ...lane.scope, ...address, name, description, found };
    void adding.run({ add: () => change('server.add', input), oauth });
  }

  return (
    <form ref={form} onSubmit={submit}>
      <Stack mih="19rem">
        <Group align="flex-start" gap="sm">
          <TextInput
            label="Name"
            placeholder="Team wiki"
            flex={1}
            value={name}
            error={fieldError(error, 'name')}
            onChange={(event) => setName(event.target.value)}
          />
          <TextInput
            label="URL"
            placeholder="https://example.com/mcp"
            flex={2}
            inputMode="url"
            autoComplete="off"
            spellCheck={false}
            value={address.url}
            error={fieldError(error, 'url')}
            onChange={(event) => edit({ url: event.target.value })}
          />
        </Group>
        <TextInput
          label="Description"
          placeholder="Optional"
          value={description}
          error={fieldError(error, 'description')}
          onChange={(event) => setDescription(event.target.value)}
        />
        <AuthFields value={address.auth} error={error} onChange={(auth) => edit({ auth })} />
        {preview && (
          <Preview
            preview={preview}
            auth={address.auth.kind}
            onAuth={(kind) => edit({ auth: blankAuth(kind) })}
          />
        )}
        <Stack className="sticky-actions" gap="xs" mt="auto">
          <AddError
            error={isShownAtFields(error, FIELD_PATH) ? null : error}
            needsVault={address.auth.kind !== 'none'}
            onUnlocked={adding.reset}
          />
          <Group justify="flex-end" gap="xs">
            {example && address.url === '' && (
              <Button variant="default" mr="auto" onClick={() => fillIn(example)}>
                Try {example.name}, which needs no key
              </Button>
            )}
            {!oauth && (
              <Button
                type={canAdd ? 'button' : 'submit'}
                variant={canAdd ? 'default' : 'filled'}
                loading={finding.pending}
                onClick={canAdd ? () => finding.run() : undefined}
              >
                Find tools
              </Button>
            )}
            <Button type={canAdd ? 'submit' : 'button'} disabled={!canAdd} loading={adding.pending}>
              {oauth ? 'Add server and sign in' : 'Add server'}
            </Button>
          </Group>
        </Stack>
      </Stack>
    </form>
  );
}

export function CustomLane(lane: LaneProps): ReactNode {
  return (
    <SelfService onLane={lane.onLane}>
      <Form {...lane} />
    </SelfService>
  );
}

import { Button, Group, NativeSelect, Select, Text } from '@mantine/core';
import { FlaskConical } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { link, useRoute } from '#renderer/app/route.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { PageBody } from '#renderer/ui/Page.tsx';
import { PERSONAL_PROFILE } from '#shared/contract/discovery.ts';
import type { ProfileSummary } from '#shared/contract/profiles.ts';
import { ToolForm } from './ToolForm.tsx';

const SHOWN_TOOLS = 100;

function Bench({ usable }: { usable: ProfileSummary[] }): ReactNode {
  const brain = useBrain().id;
  const { params } = useRoute();
  const [chosen, setChosen] = useState(params.get('profile'));
  const [name, setName] = useState(params.get('tool'));
  const groups = [
    ...usable.map(({ id, name: label }) => ({ value: id, label })),
    { value: PERSONAL_PROFILE, label: 'Personal connections' },
  ];
  const profile = (groups.find(({ value }) => value === chosen) ?? groups[0])?.value ?? '';
  const environment = usable.find(({ id }) => id === profile)?.environment?.id;
  const toolset = { brain, profiles: [profile], environment };
  const { lastData: listing, error } = useRead('tools.list', toolset);
  const tool = listing?.tools.find((listed) => listed.name === name);

  if (usable.length === 0 && listing?.tools.length === 0) {
    const action = (
      <Button component="a" href={link('profiles')}>
        Go to tool groups
      </Button>
    );
    return (
      <EmptyState icon={FlaskConical} title="You have no tools to try" action={action}>
        You need Use on a tool group, or a personal connection.
      </EmptyState>
    );
  }
  return (
    <PageBody>
      <Group align="flex-start" wrap="nowrap">
        <NativeSelect
          label="Tool group"
          flex={1}
          data={groups}
          value={profile}
          onChange={({ target }) => setChosen(target.value)}
        />
        <Select
          label="Tool"
          flex={2}
          searchable
          limit={SHOWN_TOOLS}
          allowDeselect={false}
          placeholder="Choose, or type to search"
          nothingFoundMessage="No tool matches."
          data={listing?.tools.map((listed) => listed.name) ?? []}
          value={tool?.name ?? null}
          onChange={setName}
        />
      </Group>
      <ErrorNotice error={error} />
      {listing?.tools.length === 0 && <Text c="dimmed">This tool group offers no tools now.</Text>}
      {tool && <ToolForm key={profile + tool.name} toolset={toolset} tool={tool} />}
    </PageBody>
  );
}

export function Playground(): ReactNode {
  const read = useRead('profile.list', { brain: useBrain().id });
  return (
    <Loaded read={read}>
      {({ profiles }) => (
        <Bench usable={profiles.filter(({ rights, enabled }) => rights.use && enabled)} />
      )}
    </Loaded>
  );
}

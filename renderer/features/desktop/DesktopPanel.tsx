import { Stack, Switch, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { desktop } from '#renderer/app/client.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import type { PreferenceChanges } from '#shared/bridge.ts';

const NOT_SAVED =
  'That could not be saved. Check that the disk has room and that your settings folder can be written.';
const LOGIN_REFUSED =
  'The system has not allowed it. Allow Brain Catalogue among its login items or startup apps.';

export function DesktopPanel(): ReactNode {
  const { data, error, refetch } = useQuery({
    queryKey: ['desktop.preferences'],
    queryFn: () => desktop?.preferences({}),
    staleTime: 0,
  });
  const save = useAction(async (changes: PreferenceChanges) => {
    const now = await desktop?.preferences(changes).catch(() => undefined);
    await refetch();
    if (!now) throw new Error(NOT_SAVED);
    if (changes.startAtLogin && !now.startAtLogin) throw new Error(LOGIN_REFUSED);
  });
  if (!data) return <ErrorNotice error={error} />;

  const { startAtLogin, closeToTray } = data;
  return (
    <Section title="In the background" description="For this computer, whoever is signed in.">
      <Stack gap="md">
        <Switch
          label="Start at login"
          description={
            startAtLogin === null
              ? 'On this system that needs the installed app, with BRAINCAT_HOME unset.'
              : 'Starts in the tray, with no window.'
          }
          disabled={startAtLogin === null}
          checked={startAtLogin === true}
          onChange={(event) => save.run({ startAtLogin: event.target.checked })}
        />
        {closeToTray !== null && (
          <Switch
            label="Close to the tray"
            description="Closing the window keeps your hosts’ tools running. If this is off, closing quits."
            checked={closeToTray}
            onChange={(event) => save.run({ closeToTray: event.target.checked })}
          />
        )}
        <ErrorNotice error={save.error} />
        <Text c="dimmed" size="xs">
          The tray and notifications show the approvals of whoever is signed in to this window.
        </Text>
      </Stack>
    </Section>
  );
}

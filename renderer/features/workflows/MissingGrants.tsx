import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { call, change } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import type { Named } from '#shared/contract/fields.ts';
import type { Version } from '#shared/contract/workflows.ts';
import { NO_RIGHTS } from '../profiles/rights.ts';

export function MissingGrants({
  workflow,
  version,
}: {
  workflow: Named;
  version: Version;
}): ReactNode {
  const brain = useBrain();
  const grant = useAction(async (profile: string) => {
    const target = { brain: brain.id, profile };
    const { revision } = await call('grant.list', target);
    const subject = { kind: 'workflow', name: workflow.id, version: version.number } as const;
    await change('grant.set', {
      ...target,
      subject,
      rights: { ...NO_RIGHTS, use: true },
      revision,
    });
  });
  const profiles = new Map(
    version.steps.flatMap((step) => step.grantable).map(({ id, name }) => [id, name]),
  );
  if (profiles.size === 0 || brain.archived) return null;
  return (
    <>
      <Notice tone="warning" title={`Version ${version.number} needs a grant of Use`}>
        It runs on its own grant, never on a person’s. The tool group’s page can set an expiry, or
        take the grant away.
        <Group gap="xs" mt="xs">
          {[...profiles].map(([id, name]) => (
            <Button
              key={id}
              variant="default"
              disabled={grant.pending}
              onClick={() => void grant.run(id)}
            >
              Grant Use on {name}
            </Button>
          ))}
        </Group>
      </Notice>
      <ErrorNotice error={grant.error} />
    </>
  );
}

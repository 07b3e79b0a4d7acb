import { Button, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useBrain } from '#renderer/app/viewer.ts';
import { ErrorNotice, Notice } from '#renderer/ui/Notice.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import type { Named } from '#shared/contract/fields.ts';
import type { Version } from '#shared/contract/workflows.ts';
import { grantUse } from '../profiles/grants/grant-use.ts';

export function MissingGrants({
  workflow,
  version,
}: {
  workflow: Named;
  version: Version;
}): ReactNode {
  const brain = useBrain();
  const subject = { kind: 'workflow', name: workflow.name, version: version.number } as const;
  const grant = useAction((profile: string) => grantUse(brain.id, profile, subject));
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
              <Text span inherit truncate>
                Grant Use on {name}
              </Text>
            </Button>
          ))}
        </Group>
      </Notice>
      <ErrorNotice error={grant.error} />
    </>
  );
}

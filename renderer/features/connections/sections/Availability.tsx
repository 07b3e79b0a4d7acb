import { Switch } from '@mantine/core';
import type { ReactNode } from 'react';
import { useChange } from '#renderer/app/queries.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { placeOf, type SectionProps } from './section.ts';

export function Availability(props: SectionProps): ReactNode {
  const { connection, canChange } = props;
  const { revision, enabled, restricted, personal } = connection;
  const update = useChange('connection.update');
  if (!canChange) return null;

  function toggle(field: 'enabled' | 'restricted'): void {
    if (update.pending) return;
    void update.run({ ...placeOf(props), revision, [field]: !connection[field] });
  }

  return (
    <Section title="Availability">
      <div className="rows">
        <Switch
          label="Enabled"
          description="When off, nobody sees its tools. Its settings are kept."
          checked={enabled}
          onChange={() => toggle('enabled')}
        />
        {!personal && (
          <Switch
            label="Restricted"
            description="Only admins can add it to a tool group."
            checked={restricted}
            onChange={() => toggle('restricted')}
          />
        )}
      </div>
      <ErrorNotice error={update.error} />
    </Section>
  );
}

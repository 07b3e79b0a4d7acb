import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Section } from '#renderer/ui/Detail.tsx';
import { Notice, ProblemList } from '#renderer/ui/Notice.tsx';
import { SchemaTable } from '#renderer/ui/SchemaTable.tsx';
import { ToolList } from '#renderer/ui/ToolList.tsx';
import type { Manifest, Problem } from '#shared/manifest.ts';
import { count } from '#shared/words.ts';
import { Launch } from './Launch.tsx';

export function Warnings({ warnings }: { warnings: Problem[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Notice tone="warning" title={count(warnings.length, 'warning')}>
      <ProblemList problems={warnings} />
    </Notice>
  );
}

interface Props {
  manifest: Partial<Manifest>;
  /** Counts those that are too broken to be shown, too. */
  toolCount: number;
}

/** A manifest, or the well-formed parts of a broken one. */
export function ManifestView({ manifest, toolCount }: Props): ReactNode {
  const { transport, configuration_schema: settings, tools = [] } = manifest;
  return (
    <>
      {transport && (
        <Section title={transport === 'stdio' ? 'What it runs' : 'What it contacts'}>
          <Launch manifest={manifest} />
        </Section>
      )}
      {settings && (
        <Section title="Settings">
          <SchemaTable schema={settings} noun="Setting" />
        </Section>
      )}
      <Section title="Tools">
        {toolCount > 0 ? (
          <ToolList tools={tools} />
        ) : (
          <Text c="dimmed">
            None are declared. Each connection lists its own when it is tested.
          </Text>
        )}
      </Section>
    </>
  );
}

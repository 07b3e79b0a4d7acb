import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useIntent } from '#renderer/app/intents.ts';
import { useRead } from '#renderer/app/queries.ts';
import { Section } from '#renderer/ui/Detail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Page, PageBody } from '#renderer/ui/Page.tsx';
import type { PickedFile } from '#shared/bridge.ts';
import { ManifestPicker } from './ManifestPicker.tsx';
import { Report } from './Report.tsx';

export function InspectorPage(): ReactNode {
  const [file, setFile] = useState<PickedFile | null>(null);
  const inspection = useRead('manifest.inspect', file && { text: file.text });
  useIntent('inspectManifest', () => setFile(null));
  return (
    <Page
      title="Inspector"
      description="Nothing is saved, started or contacted."
      actions={
        file && (
          <Button variant="default" onClick={() => setFile(null)}>
            Inspect another
          </Button>
        )
      }
    >
      <PageBody>
        {file && (
          <Loaded read={inspection}>
            {(report) => <Report source={file.name} report={report} />}
          </Loaded>
        )}
        {/* Kept mounted, so that a pasted manifest can be corrected and inspected again. */}
        <div hidden={file !== null}>
          <Section
            title="Read a manifest before you trust it"
            description="See what it would run, its settings and tools, its problems, and how it differs from the approved version."
          >
            <ManifestPicker submitLabel="Inspect" onPick={setFile} />
          </Section>
        </div>
      </PageBody>
    </Page>
  );
}

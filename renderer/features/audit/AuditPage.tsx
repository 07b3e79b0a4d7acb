import { Button, Menu, SegmentedControl } from '@mantine/core';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { saveFile } from '#renderer/ui/download.ts';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { useAction } from '#renderer/ui/useAction.ts';
import { useFilters } from '#renderer/ui/useFilters.ts';
import { auditExport } from '#shared/audit.ts';
import type { AuditSelection, ExportFormat } from '#shared/contract/audit.ts';
import { Entries } from './Entries.tsx';
import { Filters, NO_FILTERS, selectionOf } from './Filters.tsx';
import { VerifyDialog } from './VerifyDialog.tsx';
import './audit.css';

async function download(selection: AuditSelection, format: ExportFormat): Promise<void> {
  // The browser may keep blobs on disk, which it cannot do with strings.
  const pieces: Blob[] = [];
  for await (const { text } of auditExport(call, selection, format)) pieces.push(new Blob([text]));
  saveFile(`audit-${new Date().toISOString().slice(0, 10)}.${format}`, pieces);
}

export function AuditPage(): ReactNode {
  const { account, brain, isAdmin } = useViewer();
  const [scope, setScope] = useState('Brain');
  const filters = useFilters(NO_FILTERS);
  const [isVerifying, setVerifying] = useState(false);
  const exporting = useAction(download);

  const installation = account.isOwner && (!isAdmin || scope === 'Installation');
  const place = installation ? { installation } : { brain: brain?.id };
  const exportAs = (format: ExportFormat): void =>
    void exporting.run({ ...place, ...selectionOf(filters.values) }, format);

  const controls = account.isOwner && isAdmin && (
    <SegmentedControl
      aria-label="Scope"
      data={['Brain', 'Installation']}
      value={scope}
      onChange={setScope}
    />
  );
  const actions = (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button
            variant="default"
            leftSection={<Download size={14} />}
            loading={exporting.pending}
          >
            Export
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => exportAs('csv')}>CSV</Menu.Item>
          <Menu.Item onClick={() => exportAs('jsonl')}>JSON Lines</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {account.isOwner && <Button onClick={() => setVerifying(true)}>Verify</Button>}
    </>
  );
  const description = `Who changed what in ${installation ? 'this installation' : brain?.name}`;
  return (
    <Page title="Audit" description={description} controls={controls} actions={actions}>
      <div className="audit-filters">
        <Filters filters={filters} />
        <ErrorNotice error={exporting.error} />
      </div>
      <Entries selection={{ ...place, ...selectionOf(filters.settled) }} onClear={filters.clear} />
      {isVerifying && <VerifyDialog onClose={() => setVerifying(false)} />}
    </Page>
  );
}

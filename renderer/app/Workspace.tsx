import { Button } from '@mantine/core';
import { Users } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Identity } from '#shared/contract/sessions.ts';
import { PausedBanner } from '../features/approvals/Pause.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Page } from '../ui/Page.tsx';
import { ErrorBoundary } from './ErrorBoundary.tsx';
import { useFreshness } from './freshness.ts';
import { Palette } from './Palette.tsx';
import { forgetAccountData, useRead } from './queries.ts';
import { useRoute } from './route.ts';
import { type NamedSection, sectionOf, sectionsFor } from './sections.ts';
import { Sidebar } from './Sidebar.tsx';
import { useCurrentBrain, useViewer, type Viewer, ViewerContext } from './viewer.ts';

/** All that a signed-in person sees. Nothing that it read outlives it. */
export function Workspace({ account, owner }: { account: Identity; owner: string }): ReactNode {
  const pollFailure = useFreshness();
  const list = useRead('brain.list', {});
  const brains = list.lastData?.brains;
  const brain = useCurrentBrain(brains);
  useEffect(() => forgetAccountData, []);
  if (!brains) return <Loaded read={list}>{() => null}</Loaded>;

  const viewer: Viewer = {
    account,
    owner,
    brains,
    brain,
    isAdmin: brain !== null && brain.role !== 'reader',
  };
  return (
    <ViewerContext value={viewer}>
      <Shell failure={pollFailure ?? list.error} />
      <Palette />
    </ViewerContext>
  );
}

function Shell({ failure }: { failure: Error | null }): ReactNode {
  const viewer = useViewer();
  const route = useRoute();
  const main = useRef<HTMLElement>(null);
  const id =
    sectionsFor(viewer).find((section) => section.id === route.section)?.id ?? 'connections';
  const section = sectionOf(id);

  useEffect(() => {
    document.title = `${section.label} · Brain Catalogue`;
    return () => void (document.title = 'Brain Catalogue');
  }, [section.label]);

  return (
    <div className="shell">
      <Button className="skip-link" onClick={() => main.current?.focus()}>
        Skip to content
      </Button>
      <Sidebar current={id} />
      <main className="shell-main" ref={main} tabIndex={-1}>
        {failure && (
          <div className="shell-banner">
            <Notice tone="bad" title="Could not refresh">
              {failure.message} Details are hidden until they can be read again, which is tried
              every five seconds.
            </Notice>
          </div>
        )}
        <div className="veil" hidden={failure !== null}>
          <PausedBanner />
          <ErrorBoundary key={`${id} ${viewer.brain?.id}`}>
            <SectionPage section={section} />
          </ErrorBoundary>
        </div>
      </main>
    </div>
  );
}

function SectionPage({ section }: { section: NamedSection }): ReactNode {
  const { account, brain, owner } = useViewer();
  if (section.needsBrain && !brain) {
    return (
      <Page title={section.label}>
        <EmptyState icon={Users} title="You are not in a Brain yet">
          A Brain holds a team’s connections and tool groups. Ask{' '}
          {account.isOwner ? 'one of its admins' : `${owner} or a Brain’s admin`} to add{' '}
          {account.username} as a member, and it will appear here.
        </EmptyState>
      </Page>
    );
  }
  return (
    <>
      {section.needsBrain && brain?.archived && (
        <div className="shell-banner">
          <Notice tone="warning" title={`${brain.name} is archived`}>
            You can read it, but nothing in it can be changed or used until its owner restores it.
          </Notice>
        </div>
      )}
      <section.page />
    </>
  );
}

import { Button, TextInput } from '@mantine/core';
import { Grid3x3, Search } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { link } from '#renderer/app/route.ts';
import { useBrain, useViewer } from '#renderer/app/viewer.ts';
import { EmptyState } from '#renderer/ui/EmptyState.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import type { AccessMatrix } from '#shared/contract/rights.ts';
import { narrowed } from './narrow.ts';
import { ExplainDialog, type Question } from './ExplainDialog.tsx';
import { Legend } from './Marks.tsx';
import { Matrix } from './Matrix.tsx';
import './access.css';

function NoProfiles(): ReactNode {
  const { isAdmin } = useViewer();
  const action = isAdmin && (
    <Button component="a" href={link('profiles')}>
      Go to Tool groups
    </Button>
  );
  return (
    <EmptyState icon={Grid3x3} title="No access to show" action={action}>
      {isAdmin
        ? 'Rights are granted on tool groups. Create one, and this page shows who holds what.'
        : 'No tool group is shared with you. Ask an admin of this Brain for a grant.'}
    </EmptyState>
  );
}

interface PictureProps {
  matrix: AccessMatrix;
  search: string;
  onAsk: (question: Question) => void;
}

function Picture({ matrix, search, onAsk }: PictureProps): ReactNode {
  const shown = useMemo(() => narrowed(matrix, search), [matrix, search]);
  if (matrix.profiles.length === 0) return <NoProfiles />;
  if (!shown) {
    return (
      <EmptyState icon={Search} title="Nothing matches">
        No person or tool group has that name.
      </EmptyState>
    );
  }
  return (
    <>
      <Matrix key={search} matrix={shown} onAsk={onAsk} />
      <Legend hasUnseen={shown.people.some(({ cells }) => cells.includes(null))} />
    </>
  );
}

export function AccessPage(): ReactNode {
  const brain = useBrain();
  const { account } = useViewer();
  const read = useRead('rights.matrix', { brain: brain.id });
  const [search, setSearch] = useState('');
  const deferredSearch = useDeferredValue(search);
  const [question, setQuestion] = useState<Question | null>(null);
  const first = read.data?.profiles[0];

  const actions = first && (
    <>
      <TextInput
        aria-label="Find a person or tool group"
        placeholder="Find a person or tool group"
        leftSection={<Search size={14} />}
        value={search}
        onChange={(event) => setSearch(event.currentTarget.value)}
      />
      <Button onClick={() => setQuestion({ user: account.id, profile: first.id })}>
        Explain access
      </Button>
    </>
  );
  return (
    <Page
      title="Access"
      description="Who holds which rights. Choose a cell to see why."
      actions={actions}
    >
      <Loaded read={read}>
        {(matrix) => (
          <div className="access">
            <Picture matrix={matrix} search={deferredSearch} onAsk={setQuestion} />
            {question && (
              <ExplainDialog matrix={matrix} initial={question} onClose={() => setQuestion(null)} />
            )}
          </div>
        )}
      </Loaded>
    </Page>
  );
}

import type { ReactNode } from 'react';
import { Folded } from '#renderer/ui/Folded.tsx';
import { Notice, ProblemList } from '#renderer/ui/Notice.tsx';
import type { SetAsideTool } from '#shared/manifest.ts';
import { count } from '#shared/words.ts';

/** The tools that a live server lists, but that cannot be used. */
export function SetAside({ tools }: { tools: SetAsideTool[] }): ReactNode {
  if (tools.length === 0) return null;
  return (
    <Notice tone="warning" title={`${count(tools.length, 'tool')} set aside`}>
      <Folded>
        <ProblemList
          problems={tools.map(({ name, reason }) => ({ path: name, message: reason }))}
        />
      </Folded>
    </Notice>
  );
}

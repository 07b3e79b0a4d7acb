import { type ReactNode, useEffect } from 'react';
import { SignedOut } from '../features/session/SignedOut.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { desktop } from './client.ts';
import { begin } from './intents.ts';
import { openPalette } from './Palette.tsx';
import { useRead } from './queries.ts';
import { go } from './route.ts';
import { SECTION_TABLE } from './sections.ts';
import { Workspace } from './Workspace.tsx';

function followMenu(): (() => void) | undefined {
  return desktop?.onMenuCommand((command) => {
    if (command.type === 'go') go(command.section);
    else if (command.type === 'openPalette') openPalette();
    else begin(command.type);
  });
}

export function App(): ReactNode {
  const session = useRead('session.state', {});
  useEffect(followMenu, []);

  const state = session.lastData;
  if (!state) return <Loaded read={session}>{() => null}</Loaded>;
  if (!state.account) return <SignedOut state={state} inspector={SECTION_TABLE.inspector.page} />;
  return <Workspace key={state.account.id} account={state.account} owner={state.owner ?? ''} />;
}

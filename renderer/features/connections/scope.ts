import { link } from '#renderer/app/route.ts';

/** Whose connections: a Brain's or the viewer's own. It spreads into any `connection.*` input. */
export interface Scope {
  brain: string;
  personal: boolean;
}

export function connectionLink({ personal }: Pick<Scope, 'personal'>, id?: string | null): string {
  return link('connections', id, personal ? { scope: 'personal' } : {});
}

export function goToConnection(scope: Pick<Scope, 'personal'>, id?: string): void {
  location.hash = connectionLink(scope, id);
}

/** Tool groups, with the form for a new one open and this connection in it. */
export function newProfileLink(connectionId: string): string {
  return link('profiles', `new:${connectionId}`);
}

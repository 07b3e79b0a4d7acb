import { Refusal } from '#shared/errors.ts';
import type { Context } from './context.ts';

/** Refuses an edit that was made on another revision than the current one. */
export function requireRevision({ caller }: Context, current: number, seen?: number): void {
  if (seen === undefined) {
    if (caller.kind === 'operator') return;
    throw new Refusal('invalid', 'revision: an edit must say which revision it was made on');
  }
  if (seen !== current) {
    throw new Refusal(
      'stale',
      'Someone changed this while you were editing. Review their change, then save again.',
      { revision: current },
    );
  }
}

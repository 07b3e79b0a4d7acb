import type { Handlers } from '#electron/dispatch/context.ts';

export const brainFileHandlers = {} satisfies Partial<Handlers>;

import type { Handlers } from '#electron/dispatch/context.ts';

export const rightsHandlers = {} satisfies Partial<Handlers>;

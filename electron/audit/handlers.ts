import type { Handlers } from '#electron/dispatch/context.ts';

export const auditHandlers = {} satisfies Partial<Handlers>;

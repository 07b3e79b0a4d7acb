import type { Handlers } from '#electron/dispatch/context.ts';

export const agentHandlers = {} satisfies Partial<Handlers>;

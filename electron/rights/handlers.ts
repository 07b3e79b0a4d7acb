import type { Handlers } from '#electron/dispatch/context.ts';
import { explain } from './explain.ts';
import { accessMatrix } from './matrix.ts';

export const rightsHandlers = {
  'rights.matrix': accessMatrix,
  'rights.explain': explain,
} satisfies Partial<Handlers>;

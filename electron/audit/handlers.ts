import type { Handlers } from '#electron/dispatch/context.ts';
import { exportAudit } from './export.ts';
import { listAudit } from './list.ts';
import { verifyAudit } from './verify.ts';

export const auditHandlers = {
  'audit.list': listAudit,
  'audit.export': exportAudit,
  'audit.verify': verifyAudit,
} satisfies Partial<Handlers>;

import type { Handlers } from '#electron/dispatch/context.ts';
import type { Parts } from '#electron/parts.ts';
import type { hostMethods } from '#shared/contract/hosts.ts';
import { Refusal } from '#shared/errors.ts';

function unavailable(): never {
  throw new Refusal('not_found', 'Hosts cannot be connected yet.');
}

export function hostHandlers(_parts: Parts): Handlers<keyof typeof hostMethods> {
  return {
    'host.list': unavailable,
    'host.preview': unavailable,
    'host.connect': unavailable,
    'host.disconnect': unavailable,
    'host.deleteBackup': unavailable,
  };
}

import type { Handlers } from '#electron/dispatch/context.ts';
import type { Parts } from '#electron/parts.ts';
import type { healthMethods } from '#shared/contract/health.ts';
import type { Prober } from './prober.ts';

type HealthHandlers = Handlers<keyof typeof healthMethods>;

export function connectHandlers(_parts: Parts, _prober: Prober): HealthHandlers {
  return {} as HealthHandlers;
}

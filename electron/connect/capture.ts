import { requireOwner } from '#electron/access/account-rows.ts';
import type { Handlers } from '#electron/dispatch/context.ts';
import { captureManifest } from '#electron/upstream/capture.ts';
import type { Upstream } from '#electron/upstream/upstream.ts';

export function captureHandlers(upstream: Upstream): Handlers<'manifest.capture'> {
  return {
    'manifest.capture': (context, input) => {
      const { kind, via } = context.caller;
      const isOperatorBeforeFirstRun = kind === 'visitor' && via === 'cli';
      if (!isOperatorBeforeFirstRun) requireOwner(context, 'capture a manifest');
      return captureManifest(upstream, input);
    },
  };
}

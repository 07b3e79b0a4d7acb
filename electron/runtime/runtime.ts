import type { Endpoints } from '#electron/connect/endpoints.ts';
import type { Prober } from '#electron/connect/prober.ts';
import type { Parts } from '#electron/parts.ts';
import { CallLog } from './call-log.ts';
import { type ActivityHandlers, activityHandlers } from './handlers.ts';
import { OwnCalls } from './own-calls.ts';
import { Supervisor } from './supervisor.ts';

export interface Runtime {
  supervisor: Supervisor;
  callLog: CallLog;
  ownCalls: OwnCalls;
  handlers: ActivityHandlers;
  close(): Promise<void>;
}

/** The running servers and the call log. */
export function createRuntime(parts: Parts, endpoints: Endpoints, prober: Prober): Runtime {
  const supervisor = new Supervisor({ ...parts, endpoints, prober });
  const callLog = new CallLog(parts);
  const ownCalls = new OwnCalls();
  return {
    supervisor,
    callLog,
    ownCalls,
    handlers: activityHandlers(supervisor, callLog, ownCalls),
    async close(): Promise<void> {
      // First, so that the calls which this cuts off are still recorded.
      await supervisor.close();
      callLog.close();
    },
  };
}

import { requireMember } from '#electron/access/membership.ts';
import { auditConnection, requireConfigurer } from '#electron/catalogue/connection-scope.ts';
import type { Handlers } from '#electron/dispatch/context.ts';
import type { activityMethods } from '#shared/contract/activity.ts';
import type { CallLog } from './call-log.ts';
import { chartCalls } from './log-chart.ts';
import { listCalls, readCall } from './log-reads.ts';
import type { OwnCalls } from './own-calls.ts';
import { outputOf, requireServer, summaryOf, visibleServers } from './server-views.ts';
import { changeSettings, readSettings } from './settings.ts';
import type { Supervisor } from './supervisor.ts';

export type ActivityHandlers = Handlers<keyof typeof activityMethods>;

export function activityHandlers(
  supervisor: Supervisor,
  callLog: CallLog,
  ownCalls: OwnCalls,
): ActivityHandlers {
  return {
    'activity.servers': (context, input) => ({
      servers: visibleServers(context, supervisor, input)
        .map((found) => summaryOf(found, context.now))
        .toSorted((a, b) => a.connection.name.localeCompare(b.connection.name)),
    }),

    'activity.output'(context, input) {
      const { server, scope } = requireServer(context, supervisor, input);
      requireConfigurer(scope, "read its servers' output");
      return outputOf(server);
    },

    async 'activity.stop'({ commit }, input) {
      const stopping = commit((context) => {
        const { server } = requireServer(context, supervisor, input);
        const detail = { for: server.principal.name };
        auditConnection(context, 'connection.stop', server.connection, detail);
        return server;
      });
      await supervisor.stop(stopping);
      return {};
    },

    'activity.cancel'(context, { brain, name }) {
      ownCalls.cancel(context.caller.account.id, requireMember(context, brain).id, name);
      return Promise.resolve({});
    },

    'activity.log': (context, input) => listCalls(context, callLog, input),
    'activity.entry': (context, input) => readCall(context, callLog, input),
    'activity.chart': (context, input) => chartCalls(context, callLog, input),
    'activity.settings': ({ store }) => readSettings(store),

    'activity.configure'(context, input) {
      const settings = changeSettings(context, input);
      callLog.startPruning(0);
      return settings;
    },
  };
}

import { setImmediate } from 'node:timers/promises';
import type { AccountCaller } from '#electron/dispatch/caller.ts';
import type { Context, Handlers } from '#electron/dispatch/context.ts';
import type { Parts } from '#electron/parts.ts';
import type { Runtime } from '#electron/runtime/runtime.ts';
import { named } from '#electron/store/values.ts';
import type { callMethods, CallsState } from '#shared/contract/calls.ts';
import { Approvals } from './approvals.ts';
import { Gate } from './gate.ts';
import { describeTool, listTools } from './listing.ts';
import { CatalogueMemo } from './memo.ts';
import { pauseOf, setPaused } from './pause.ts';
import type { Reach } from './reach.ts';
import { ToolSearch } from './search.ts';
import { brainIdOf, reachOfToolset, type ReachRequest } from './toolsets.ts';

const MOST_REMEMBERED_TOOLSETS = 128;

export interface Gateway {
  gate: Gate;
  handlers: Handlers<keyof typeof callMethods>;
  close(): Promise<void>;
}

/** The call gate and its approvals. */
export function createGateway(parts: Parts, runtime: Runtime): Gateway {
  const { store, changes } = parts;
  const approvals = new Approvals(parts);
  const gate = new Gate(parts, runtime, approvals);
  const index = new ToolSearch(store);
  const reaches = new CatalogueMemo<Reach>(changes, MOST_REMEMBERED_TOOLSETS);

  function reachOf(context: Context<AccountCaller>, request: ReachRequest): Reach {
    const { caller } = context;
    const { brain, profiles, agent, environment, operation } = request;
    const who = caller.kind === 'device' ? caller.device.id : caller.account.id;
    // An object, since that tells a null operation from an absent one.
    const key = JSON.stringify({ who, brain, profiles, agent, environment, operation });
    return reaches.obtain(context, key, () => reachOfToolset(context, request));
  }

  function stateFor(context: Context): CallsState {
    return { paused: pauseOf(store), pendingApprovals: approvals.list(context).length };
  }

  const handlers: Gateway['handlers'] = {
    'tools.list': (context, input) => listTools(store, reachOf(context, input)),
    'tools.describe': (context, input) => describeTool(store, reachOf(context, input), input.name),
    'tools.search': (context, input) =>
      index.search(reachOf(context, input), input.query, input.limit),

    'tools.call': ({ caller, channel, afresh }, input) => {
      const request = { ...input, operation: input.operation ?? null };
      return gate.call({
        principal: caller.account,
        device: caller.kind === 'device' ? named(caller.device) : null,
        reach: () => reachOf(afresh(), request),
        brainId: () => brainIdOf({ store, caller }, input),
        name: input.name,
        arguments: input.arguments ?? {},
        channel,
      });
    },

    'approval.list': (context) => ({ approvals: approvals.list(context) }),
    'approval.decide': (context, { id, allow }) => {
      approvals.decide(context, id, allow);
      return Promise.resolve({});
    },

    'calls.state': stateFor,
    'calls.pause': (context, { paused }) => {
      setPaused(context, paused);
      return stateFor(context);
    },
  };

  return {
    gate,
    handlers,
    async close(): Promise<void> {
      approvals.close();
      index.close();
      // Lets the calls that were waiting reach the log before it closes.
      await setImmediate();
    },
  };
}

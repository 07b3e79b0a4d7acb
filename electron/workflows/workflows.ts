import { administer, requireAdmin, requireMember } from '#electron/access/membership.ts';
import { audit } from '#electron/audit/record.ts';
import { requireVersion } from '#electron/catalogue/workflow-rows.ts';
import type { Handlers } from '#electron/dispatch/context.ts';
import { requireRevision } from '#electron/dispatch/revisions.ts';
import type { Gateway } from '#electron/gateway/gateway.ts';
import type { Parts } from '#electron/parts.ts';
import type { workflowMethods } from '#shared/contract/workflows.ts';
import { Refusal } from '#shared/errors.ts';
import { administerWorkflow, requireWorkflow } from './access.ts';
import { createWorkflow, removeWorkflow, updateWorkflow } from './drafts.ts';
import { runsOf } from './history.ts';
import { resolveInputs } from './inputs.ts';
import { publishWorkflow } from './publishing.ts';
import { Runner } from './runner.ts';
import { Scheduler } from './scheduler.ts';
import { setSchedule } from './schedules.ts';
import { describeWorkflow, listWorkflows } from './views.ts';

export interface Workflows {
  handlers: Handlers<keyof typeof workflowMethods>;
  scheduler: Scheduler;
  close(): Promise<void>;
}

export function createWorkflows(parts: Parts, gateway: Gateway): Workflows {
  const runner = new Runner(parts, gateway.gate);
  const scheduler = new Scheduler(parts, runner);

  const handlers: Workflows['handlers'] = {
    'workflow.list': (context, input) => ({ workflows: listWorkflows(context, input) }),
    'workflow.get': (context, input) =>
      describeWorkflow(context, ...requireWorkflow(context, input), input.version),

    'workflow.create'(context, input) {
      const brain = administer(context, input.brain, 'create Workflows');
      return describeWorkflow(context, brain, createWorkflow(context, brain.id, input));
    },

    'workflow.update'(context, input) {
      const [brain, workflow] = administerWorkflow(context, input, 'edit Workflows');
      requireRevision(context, workflow.revision, input.revision);
      return describeWorkflow(context, brain, updateWorkflow(context, workflow, input));
    },

    'workflow.publish'(context, input) {
      const [brain, workflow] = administerWorkflow(context, input, 'publish Workflows');
      requireRevision(context, workflow.revision, input.revision);
      publishWorkflow(context, workflow);
      return describeWorkflow(context, brain, workflow);
    },

    'workflow.remove'(context, input) {
      const [, workflow] = administerWorkflow(context, input, 'remove Workflows');
      runner.requireIdle(workflow);
      removeWorkflow(context, workflow);
      return {};
    },

    'workflow.schedule': async (context, input) => ({
      schedule: await setSchedule(context, input),
    }),

    async 'workflow.run'(context, input) {
      const [brain, workflow] = administerWorkflow(context, input, 'run Workflows');
      const version = requireVersion(context.store, workflow, input.version);
      const inputs = resolveInputs(version.plan.inputs, input.inputs);
      const run = await runner.start(context, { brainId: brain.id, version, inputs });
      // Time has passed, and the results go only to someone who is still an admin.
      requireAdmin(requireMember(context.afresh(), brain.id), 'read runs');
      return run;
    },

    async 'workflow.cancel'({ commit }, input) {
      const workflowId = commit((context) => {
        const [brain, { id, name }] = requireWorkflow(context, input);
        requireAdmin(brain, 'cancel runs');
        const run = runner.activeRunId(id);
        if (!run) throw new Refusal('conflict', `"${name}" is not running.`);
        audit(context, 'workflow.cancel', { brainId: brain.id, target: name, detail: { run } });
        return id;
      });
      await runner.stop(workflowId, 'cancelled');
      return {};
    },

    'workflow.runs'(context, input) {
      const [brain, { id }] = requireWorkflow(context, input);
      requireAdmin(brain, 'read runs');
      return { runs: runsOf(context.store, id, runner.activeRunId(id)) };
    },
  };

  return {
    handlers,
    scheduler,
    async close(): Promise<void> {
      await scheduler.close();
      await runner.close();
    },
  };
}

import { attachedConnections, findAgent } from '#electron/agents/agent-rows.ts';
import { createAgent, updateAgent } from '#electron/agents/drafts.ts';
import { requireBrainConnections } from '#electron/catalogue/profiles.ts';
import { findWorkflow } from '#electron/catalogue/workflow-rows.ts';
import type { Handlers } from '#electron/dispatch/context.ts';
import type { Application } from './application.ts';
import type { BrainFile } from './format.ts';

export type WorkflowHandlers = Handlers<'workflow.create' | 'workflow.update' | 'workflow.remove'>;

function saveAgent(run: Application, entry: BrainFile['agents'][number]): void {
  const { context, brain } = run;
  const existing = findAgent(context.store, brain.id, entry.name);
  // No file names a personal connection, so the caller's stay attached, as other people's do.
  const held = existing ? attachedConnections(context.store, brain, existing.id) : [];
  const wanted = entry.connections && [
    ...requireBrainConnections(context, brain.id, run.soundConnections(entry.connections)),
    ...held.filter(({ personal }) => personal),
  ];
  const input = { ...entry, brain: brain.id, connections: wanted?.map(({ id }) => id) };
  if (existing) updateAgent(context, { ...input, agent: existing.id, revision: existing.revision });
  else createAgent(context, input);
}

export function applyAgents(run: Application): void {
  for (const [index, entry] of run.file.agents.entries()) {
    run.attempt(`$.agents[${index}]`, () => saveAgent(run, entry));
  }
}

function saveWorkflow(
  run: Application,
  handlers: WorkflowHandlers,
  entry: BrainFile['workflows'][number],
): void {
  const { context, brain } = run;
  const input = { ...entry, brain: brain.id };
  const existing = findWorkflow(context.store, brain.id, entry.name);
  if (!existing) return void handlers['workflow.create'](context, input);
  const { id: workflow, revision } = existing;
  handlers['workflow.update'](context, { ...input, workflow, revision });
}

export function applyWorkflows(run: Application, handlers: WorkflowHandlers): void {
  for (const [index, entry] of run.file.workflows.entries()) {
    run.attempt(`$.workflows[${index}]`, () => saveWorkflow(run, handlers, entry));
  }
}

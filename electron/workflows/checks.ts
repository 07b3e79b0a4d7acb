import { findConnection } from '#electron/catalogue/connection-rows.ts';
import { fitsEnvironment } from '#electron/catalogue/profile-rows.ts';
import { approvedFor } from '#electron/catalogue/tools.ts';
import {
  connectionOfStep,
  type Plan,
  type PlannedStep,
} from '#electron/catalogue/workflow-rows.ts';
import type { Context } from '#electron/dispatch/context.ts';
import type { Problem } from '#shared/manifest.ts';
import { fitsType } from './inputs.ts';
import { keysOf, referencesIn, stringsIn } from './references.ts';

function referenceFault(
  { inputs, steps }: Plan,
  position: number,
  reference: string,
): string | null {
  const [root, name, part, ...rest] = keysOf(reference) ?? [];
  if (root === 'inputs') {
    const input = inputs.find((declared) => declared.name === name);
    if (!input) return 'names no declared input';
    return part === undefined || input.type === 'json' ? null : `looks inside a ${input.type}`;
  }
  const isResult = part === 'data' || (part === 'text' && rest.length === 0);
  if (root !== 'steps' || !isResult)
    return 'must be inputs.NAME, steps.ID.text or steps.ID.data.PATH';
  const source = steps.findIndex(({ id }) => id === name);
  if (source === -1) return 'names no step';
  return source < position ? null : 'names a step that has not run by then';
}

function* toolFaults({ store, caller }: Context, plan: Plan, step: PlannedStep): Generator<string> {
  const connection = connectionOfStep(store, step);
  if (!connection) {
    yield findConnection(store, caller.account.id, step.connection)
      ? `"${step.connection}" is a personal connection. A Workflow runs on the Brain's connections only`
      : `the Brain has no connection "${step.connection}". Choose another`;
    return;
  }
  const { name, unavailable } = connection;
  if (unavailable === 'settings_invalid') yield `the settings of "${name}" need mending first`;
  else if (unavailable) yield `"${name}" or its connector is disabled. Enable it first`;
  if (!fitsEnvironment(plan, connection)) {
    yield `"${name}" belongs to an environment. Give the Workflow that environment`;
  }
  const tool = approvedFor(store, connection.id).find((approved) => approved.name === step.tool);
  if (!tool) yield `"${name}" has no approved tool "${step.tool}"`;
  const required: unknown = tool?.inputSchema.required;
  for (const key of Array.isArray(required) ? required.map(String) : []) {
    if (!Object.hasOwn(step.arguments, key)) yield `"${step.tool}" needs the argument "${key}"`;
  }
}

function* stepProblems(
  context: Context,
  plan: Plan,
  step: PlannedStep,
  position: number,
): Generator<Problem> {
  const path = `$.steps[${position}]`;
  const inStep = (fault: string): string => `step "${step.id}": ${fault}`;
  if (plan.steps.findIndex(({ id }) => id === step.id) < position) {
    yield { path, message: inStep('an earlier step has this id') };
  }
  for (const fault of toolFaults(context, plan, step)) yield { path, message: inStep(fault) };
  for (const [at, text] of stringsIn(step.arguments, `${path}.arguments`)) {
    for (const reference of referencesIn(text)) {
      const fault = referenceFault(plan, position, reference);
      if (fault) yield { path: at, message: inStep(`{{${reference}}} ${fault}`) };
    }
  }
}

/** All that keeps a plan from being published. */
export function* planProblems(context: Context, plan: Plan): Generator<Problem> {
  for (const [position, input] of plan.inputs.entries()) {
    const path = `$.inputs[${position}]`;
    if (plan.inputs.findIndex(({ name }) => name === input.name) < position) {
      yield { path, message: `an earlier input is named "${input.name}" too` };
    }
    if (input.default !== undefined && !fitsType(input, input.default)) {
      yield { path, message: `the default of "${input.name}" must be a ${input.type}` };
    }
  }
  if (plan.steps.length === 0) yield { path: '$.steps', message: 'add at least one step' };
  for (const [position, step] of plan.steps.entries())
    yield* stepProblems(context, plan, step, position);
}

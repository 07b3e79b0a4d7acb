import { administer, requireAdmin, requireMember } from '#electron/access/membership.ts';
import type { Context, Handlers, TaskContext } from '#electron/dispatch/context.ts';
import type { ApplyReport, brainFileMethods } from '#shared/contract/brain-file.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { Application } from './application.ts';
import type { WorkflowHandlers } from './apply-drafts.ts';
import { applyFile } from './apply.ts';
import { exportBrain } from './export.ts';
import { readBrainFile, sizeFault } from './read.ts';

/** Thrown out of a dry run's transaction, which rolls it back before any listener hears of it. */
class Rehearsed extends Error {
  readonly report: ApplyReport;

  constructor(report: ApplyReport) {
    super();
    this.report = report;
  }
}

function exportFile(context: Context, input: Parsed<'brain.export'>): Output<'brain.export'> {
  const brain = requireMember(context, input.brain);
  requireAdmin(brain, 'export it');
  const text = exportBrain(context, brain);
  return { text, warning: sizeFault(text) };
}

function requireConsent({ digest, drops }: ApplyReport, input: Parsed<'brain.apply'>): void {
  if (input.reviewed && input.reviewed !== digest) {
    throw new Refusal('stale', 'The Brain has changed since this review. Review the file again.');
  }
  if (drops.length === 0 || input.confirmed) return;
  throw new Refusal(
    'conflict',
    `Nothing was applied. This would drop stored credentials: ${drops.join('; ')}. Confirm to go ahead.`,
    { names: drops },
  );
}

function apply(
  task: TaskContext,
  workflows: WorkflowHandlers,
  input: Parsed<'brain.apply'>,
): ApplyReport {
  try {
    return task.commit((context) => {
      const brain = administer(context, input.brain, 'apply a file to it');
      const run = new Application(context, brain, readBrainFile(input.text));
      const report = applyFile(run, workflows, input.prune);
      if (input.dryRun) throw new Rehearsed(report);
      requireConsent(report, input);
      return report;
    });
  } catch (error) {
    if (error instanceof Rehearsed) return error.report;
    throw error;
  }
}

export function brainFileHandlers(
  workflows: WorkflowHandlers,
): Handlers<keyof typeof brainFileMethods> {
  return {
    'brain.export': exportFile,
    'brain.apply': (task, input) => Promise.resolve(apply(task, workflows, input)),
  };
}

import type { Command } from 'commander';
import { findRunning } from '#electron/folder/announcement.ts';
import type { WorkflowInput } from '#shared/contract/workflows.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import type { JsonObject } from '#shared/manifest.ts';
import { wholeNumber } from '../options.ts';
import { tell } from '../output.ts';
import { type Cli, type Outcome, outcome, run, UsageError } from '../run.ts';
import { runLines, scheduleLines } from './workflow-output.ts';

interface RunOptions {
  input?: string[];
  number?: number;
}

export const NUMBER_OPTION = [
  '--number <n>',
  'this version, and not the latest',
  wholeNumber('--number'),
] as const;

const INPUT_OPTION = [
  '--input <name=value>',
  'an input; may be repeated',
  (pair: string, earlier: string[] = []): string[] => [...earlier, pair],
] as const;

/** A string is taken as it is typed, and any other type as JSON. */
function inputsOf(declared: WorkflowInput[] = [], pairs: string[] = []): JsonObject {
  const entries = pairs.map((pair): [string, unknown] => {
    const [, name, text = ''] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (!name) throw new UsageError('--input takes NAME=VALUE.');
    const type = declared.find((input) => input.name === name)?.type ?? 'string';
    try {
      return [name, type === 'string' ? text : JSON.parse(text)];
    } catch {
      throw new UsageError(`The input "${name}" takes a value of the type ${type}.`);
    }
  });
  return Object.fromEntries(entries);
}

async function start(
  { call, brain, home }: Cli,
  workflow: string,
  options: RunOptions,
): Promise<Outcome> {
  const { published } = await call('workflow.get', { brain, workflow, version: options.number });
  const inputs = inputsOf(published?.inputs, options.input);
  if (published?.steps.some((step) => step.needsApproval)) {
    // A command that owns the data folder is the only one that can run, so none could approve.
    if (!(await findRunning(home))) {
      throw new Refusal(
        'conflict',
        'A step needs approval. Open the app or run "braincat serve", then run it again.',
      );
    }
    tell('A step needs an admin\'s approval, in the app or with "braincat approval list".');
  }
  const ended = await call('workflow.run', { brain, workflow, version: published?.number, inputs });
  const last = ended.steps.findLast((step) => step.state !== 'skipped')?.output;
  const result = last ? last.text.split(/\r?\n/) : [];
  return { ...outcome(ended, runLines(ended), result), failed: ended.state !== 'succeeded' };
}

async function history({ call, brain }: Cli, workflow: string): Promise<Outcome> {
  const reply = await call('workflow.runs', { brain, workflow });
  const { runs } = reply;
  if (runs.length === 0) return outcome(reply, 'It has not run yet.');
  const isFull = runs.length === LIMITS.runsPerWorkflow;
  const note = isFull ? `The history keeps only the last ${runs.length} runs.` : [];
  return outcome(reply, runs.flatMap(runLines), note);
}

async function setSchedule(
  { call, brain }: Cli,
  workflow: string,
  cron: string,
  options: RunOptions & { timeZone?: string },
): Promise<Outcome> {
  const { published } = await call('workflow.get', { brain, workflow });
  const { timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone } = options;
  const schedule = { cron, timeZone, inputs: inputsOf(published?.inputs, options.input) };
  const reply = await call('workflow.schedule', { brain, workflow, schedule });
  return outcome(reply, scheduleLines(reply.schedule));
}

async function unschedule({ call, brain }: Cli, workflow: string): Promise<Outcome> {
  const reply = await call('workflow.schedule', { brain, workflow, schedule: null });
  return outcome(reply, `${workflow} has no schedule now.`);
}

async function cancel({ call, brain }: Cli, workflow: string): Promise<Outcome> {
  return outcome(
    await call('workflow.cancel', { brain, workflow }),
    `Cancelled the run of ${workflow}.`,
  );
}

export function runVerbs(verb: (usage: string, description: string) => Command): void {
  verb('run <workflow>', 'run it, and wait for the end')
    .option(...INPUT_OPTION)
    .option(...NUMBER_OPTION)
    .action(run(start));
  verb('cancel <workflow>', 'cancel the run that is under way').action(run(cancel));
  verb('runs <workflow>', 'show the latest runs, step by step').action(run(history));
  verb('schedule <workflow> <cron>', 'run the latest version at these times')
    .option('--time-zone <zone>', "such as Europe/Berlin; by default this computer's")
    .option(...INPUT_OPTION)
    .action(run(setSchedule));
  verb('unschedule <workflow>', 'remove its schedule').action(run(unschedule));
}

import type { Command } from 'commander';
import { findRunning } from '#electron/folder/announcement.ts';
import { instantText } from '#electron/store/values.ts';
import type { Run, Schedule, WorkflowDetail, WorkflowInput } from '#shared/contract/workflows.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import type { JsonObject } from '#shared/manifest.ts';
import { readTextFile } from '../input.ts';
import { jsonObject, requireChange, wholeNumber } from '../options.ts';
import { facts, jsonLines, section, table, tell } from '../output.ts';
import { type Cli, type Outcome, outcome, run, UsageError } from '../run.ts';

interface RunOptions {
  input?: string[];
  number?: number;
}

async function readDraft(file: string | undefined): Promise<JsonObject> {
  if (file === undefined) return {};
  return jsonObject('--file')(await readTextFile(file, LIMITS.requestBytes));
}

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

function scheduleLines(schedule: Schedule | null): string[] {
  if (!schedule) return [];
  return [
    `It runs at "${schedule.cron}" in ${schedule.timeZone}, while the app or "braincat serve" is running.`,
    ...section('Next', schedule.next.map(instantText)),
  ];
}

function describe(workflow: WorkflowDetail): Outcome {
  const { name, description, published, hasUnpublishedChanges, schedule } = workflow;
  const steps = published?.steps ?? [];
  const rows = (published ?? workflow.draft)?.steps.map(({ id, connection, tool }) => ({
    step: id,
    connection,
    tool,
  }));
  const grants = steps.flatMap(({ grantable }) =>
    grantable
      .slice(0, 1)
      .map(
        (profile) =>
          `braincat grant set "${profile.name}" --workflow "${name}@${published?.number}" --use`,
      ),
  );
  return outcome(
    workflow,
    facts({
      Workflow: name,
      Description: description,
      Version: published
        ? `${published.number}${published.deleted.length > 0 ? ', stale' : ''}`
        : 'none',
      Draft: hasUnpublishedChanges ? 'has unpublished changes' : undefined,
      Inputs: published?.inputs.map((input) => `${input.name} (${input.type})`).join(', '),
    }),
    '',
    table(rows ?? [], 'No steps yet. Run "braincat workflow edit NAME --file FILE".'),
    section(
      'Warnings',
      steps.flatMap(({ id, obstacle }) => (obstacle ? `${id}: ${obstacle}` : [])),
    ),
    section('To grant Use', [...new Set(grants)]),
    scheduleLines(schedule),
  );
}

function runLines({ state, version, startedAt, startedBy, steps }: Run): string[] {
  const rows = steps.map(({ id, tool, durationMs, ...step }) => ({
    step: id,
    tool,
    state: step.state,
    ms: durationMs,
  }));
  return [
    `Version ${version} ${state}. Started ${instantText(startedAt)} by ${startedBy ?? 'the schedule'}.`,
    ...table(rows, ''),
    ...steps.flatMap(({ id, message }) => (message ? `${id}: ${message}` : [])),
    '',
  ];
}

async function list({ call, brain }: Cli): Promise<Outcome> {
  const reply = await call('workflow.list', { brain });
  const rows = reply.workflows.map(({ name, version, stale }) => ({
    name,
    version: version ?? 'draft',
    stale,
  }));
  return outcome(
    reply,
    table(rows, 'No Workflows. Run "braincat workflow create NAME --file FILE".'),
  );
}

async function show(
  { call, brain }: Cli,
  workflow: string,
  { number }: RunOptions,
): Promise<Outcome> {
  return describe(await call('workflow.get', { brain, workflow, version: number }));
}

async function exportDraft({ call, brain }: Cli, workflow: string): Promise<Outcome> {
  const { draft } = await call('workflow.get', { brain, workflow });
  if (!draft) throw new Refusal('forbidden', 'Only an admin of the Brain can read a draft.');
  return outcome(draft, jsonLines(draft));
}

async function create(
  { call, brain }: Cli,
  name: string,
  { file }: { file?: string },
): Promise<Outcome> {
  return describe(await call('workflow.create', { ...(await readDraft(file)), brain, name }));
}

async function edit(
  { call, brain }: Cli,
  workflow: string,
  options: { file?: string; name?: string },
): Promise<Outcome> {
  requireChange(options);
  const { file, ...renaming } = options;
  return describe(
    await call('workflow.update', { ...(await readDraft(file)), ...renaming, brain, workflow }),
  );
}

async function publish({ call, brain }: Cli, workflow: string): Promise<Outcome> {
  return describe(await call('workflow.publish', { brain, workflow }));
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
  return outcome(
    reply,
    reply.runs.length > 0 ? reply.runs.flatMap(runLines) : 'It has not run yet.',
  );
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

async function remove({ call, brain }: Cli, workflow: string): Promise<Outcome> {
  return outcome(await call('workflow.remove', { brain, workflow }), `Removed ${workflow}.`);
}

export function workflowCommands(program: Command): void {
  const noun = program
    .command('workflow')
    .description('build, publish and run lists of tool steps');
  const verb = (usage: string, description: string): Command =>
    noun.command(usage).description(description);
  const add = (pair: string, earlier: string[] = []): string[] => [...earlier, pair];
  const file = ['--file <file>', 'the draft as JSON, or - for standard input'] as const;
  const input = ['--input <name=value>', 'an input; may be repeated', add] as const;
  const number = [
    '--number <n>',
    'this version, and not the latest',
    wholeNumber('--number'),
  ] as const;

  verb('list', 'list the Workflows').action(run(list));
  verb('show <workflow>', 'show its steps, and what would stop them')
    .option(...number)
    .action(run(show));
  verb('create <name>', 'create a draft')
    .option(...file)
    .action(run(create));
  verb('export <workflow>', 'print the draft, as --file takes it').action(run(exportDraft));
  verb('edit <workflow>', 'change the draft')
    .option(...file)
    .option('--name <name>', 'a new name')
    .action(run(edit));
  verb('publish <workflow>', 'check the draft, and make it a version').action(run(publish));
  verb('run <workflow>', 'run it, and wait for the end')
    .option(...input)
    .option(...number)
    .action(run(start));
  verb('cancel <workflow>', 'cancel the run that is under way').action(run(cancel));
  verb('runs <workflow>', 'show the latest runs, step by step').action(run(history));
  verb('schedule <workflow> <cron>', 'run the latest version at these times')
    .option('--time-zone <zone>', "such as Europe/Berlin; by default this computer's")
    .option(...input)
    .action(run(setSchedule));
  verb('unschedule <workflow>', 'remove its schedule').action(run(unschedule));
  verb('remove <workflow>', 'remove it, with its versions, grants and runs').action(run(remove));
}

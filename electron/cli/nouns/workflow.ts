import type { Command } from 'commander';
import type { WorkflowDetail } from '#shared/contract/workflows.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import type { JsonObject } from '#shared/manifest.ts';
import { readTextFile } from '../input.ts';
import { readObject } from '../json-object.ts';
import { requireChange } from '../options.ts';
import { jsonLines, table } from '../output.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';
import { workflowLines } from './workflow-output.ts';
import { NUMBER_OPTION, runVerbs } from './workflow-runs.ts';

async function readDraft(file: string | undefined): Promise<JsonObject> {
  if (file === undefined) return {};
  const text = await readTextFile(file, LIMITS.requestBytes);
  return readObject(text, '--file takes a JSON object, as "workflow export" prints it.');
}

function describe(workflow: WorkflowDetail): Outcome {
  return outcome(workflow, workflowLines(workflow));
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
  { number }: { number?: number },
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

async function remove({ call, brain }: Cli, workflow: string): Promise<Outcome> {
  return outcome(await call('workflow.remove', { brain, workflow }), `Removed ${workflow}.`);
}

export function workflowCommands(program: Command): void {
  const noun = program
    .command('workflow')
    .description('build, publish and run lists of tool steps');
  const verb = (usage: string, description: string): Command =>
    noun.command(usage).description(description);
  const file = ['--file <file>', 'the draft as JSON, or - for standard input'] as const;

  verb('list', 'list the Workflows').action(run(list));
  verb('show <workflow>', 'show its steps, and what would stop them')
    .option(...NUMBER_OPTION)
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
  runVerbs(verb);
  verb('remove <workflow>', 'remove it, with its versions, grants and runs').action(run(remove));
}

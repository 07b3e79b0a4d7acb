import type { Command } from 'commander';
import { findRunning } from '#electron/folder/announcement.ts';
import { isObject } from '#electron/manifests/json.ts';
import type { CallAnswer } from '#shared/contract/calls.ts';
import type { Input } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import type { JsonObject } from '#shared/manifest.ts';
import { count } from '#shared/words.ts';
import { readTextFile } from '../input.ts';
import { jsonObject } from '../json-object.ts';
import { wholeNumber } from '../options.ts';
import { jsonLines, summary, table, tell } from '../output.ts';
import { type Cli, type Outcome, outcome, run, UsageError } from '../run.ts';

interface ToolsetOptions {
  profile?: string[];
  agent?: string;
  environment?: string;
}

const PAUSE_SWITCH = [
  { verb: 'pause', paused: true, done: 'All calls are paused until "braincat resume".' },
  { verb: 'resume', paused: false, done: 'Calls are allowed.' },
] as const;

function toolsetOf({ brain }: Cli, options: ToolsetOptions): Input<'tools.list'> {
  const { profile, agent, environment } = options;
  if (!profile === !agent) throw new UsageError('Give either --profile or --agent.');
  return { brain, profiles: profile, agent, environment };
}

async function tools(
  cli: Cli,
  options: ToolsetOptions & { search?: string; limit?: number; describe?: string },
): Promise<Outcome> {
  const toolset = toolsetOf(cli, options);
  const { search: query, limit, describe: name } = options;
  if (name !== undefined) {
    const described = await cli.call('tools.describe', { ...toolset, name });
    return outcome(described, jsonLines(described.tool));
  }
  if (query !== undefined) {
    const found = await cli.call('tools.search', { ...toolset, query, limit });
    const rows = found.tools.map((tool) => ({
      tool: tool.name,
      description: summary(tool.summary),
    }));
    return outcome(
      found,
      table(rows, 'No tool matches.'),
      '',
      `${rows.length} of ${found.total} shown.`,
    );
  }
  const listed = await cli.call('tools.list', toolset);
  const rows = listed.tools.map((tool) => ({
    tool: tool.name,
    description: summary(tool.description),
  }));
  const none = 'Nothing is offered. "braincat discover" says which connections are left out.';
  return outcome(listed, table(rows, none), '', `${count(rows.length, 'tool')}.`);
}

function blockLines(block: unknown): string[] {
  if (!isObject(block)) return jsonLines(block);
  if (typeof block.text === 'string') return block.text.split(/\r?\n/);
  return [`[${String(block.type)}: --json gives it whole]`];
}

function report(answer: CallAnswer): Outcome {
  if ('rpcError' in answer) {
    const { code, message } = answer.rpcError;
    const refusal = `The server answered with error ${code}: ${message}`;
    const json = { ...new Refusal('unreachable', refusal).toBody(), ...answer };
    return { json, lines: [refusal], failed: true };
  }
  const { content, structuredContent, isError } = answer.result;
  const hasContent = Array.isArray(content) && content.length > 0;
  const lines = hasContent ? content.flatMap(blockLines) : jsonLines(structuredContent ?? {});
  return { json: answer, lines, failed: isError === true };
}

async function readArguments(given = '{}'): Promise<JsonObject> {
  const text = given === '-' ? await readTextFile('-', LIMITS.requestBytes) : given;
  return jsonObject('--arguments')(text);
}

/** A command that owns the data folder is the only one that can run, so none could approve. */
async function announceApproval({ home }: Cli): Promise<void> {
  if (!(await findRunning(home))) {
    const message =
      'This tool needs approval. Open the app or run "braincat serve", then call again.';
    throw new Refusal('conflict', message);
  }
  tell('This call needs your approval, in the app or with "braincat approval list".');
}

async function callTool(
  cli: Cli,
  name: string,
  options: ToolsetOptions & { arguments?: string },
): Promise<Outcome> {
  const input = await readArguments(options.arguments);
  const tool = { ...toolsetOf(cli, options), name };
  // A refusal is left to the call itself, so that it is logged.
  const described = await cli.call('tools.describe', tool).catch(() => null);
  if (described && described.approval !== 'never') await announceApproval(cli);
  return report(await cli.call('tools.call', { ...tool, arguments: input }));
}

function withToolset(command: Command): Command {
  const add = (profile: string, earlier: string[] = []): string[] => [...earlier, profile];
  return command
    .option('--profile <profile>', 'a profile on which you have Use; may be repeated', add)
    .option('--agent <agent>', 'a published Agent, in place of profiles')
    .option('--environment <environment>', "the profiles' environment");
}

export function callCommands(program: Command): void {
  withToolset(program.command('tools'))
    .description('list, search or describe tools, under the names that a host sees')
    .option('--search <text>', 'show the best matches')
    .option('--limit <n>', 'how many matches', wholeNumber('--limit', 100))
    .option('--describe <tool>', 'show one tool with its schemas')
    .action(run(tools));

  withToolset(program.command('call <tool>'))
    .description('call a tool, through the same gate as a host')
    .option('--arguments <json>', 'a JSON object, or - to read it from standard input')
    .action(run(callTool));

  for (const { verb, paused, done } of PAUSE_SWITCH) {
    program
      .command(verb)
      .description(`${verb} all calls`)
      .action(run(async ({ call }) => outcome(await call('calls.pause', { paused }), done)));
  }
}

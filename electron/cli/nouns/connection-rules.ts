import { Option } from 'commander';
import {
  APPROVAL_MODES,
  type ApprovalMode,
  type CallPolicy,
  type ConnectionConfiguration,
} from '#shared/contract/connections.ts';
import type { Input } from '#shared/contract/index.ts';
import { count } from '#shared/words.ts';
import { requireChange, wholeNumber } from '../options.ts';
import { type Cell, facts } from '../output.ts';
import { type Cli, type Outcome, outcome, run, UsageError } from '../run.ts';
import type { Scope, Verb } from './connection-health.ts';

interface PolicyOptions extends Scope {
  default?: ApprovalMode;
  override?: string[] | false;
  timeout?: number;
  logPayloads?: boolean;
}

export function ruleFacts(configuration: ConnectionConfiguration | null): Record<string, Cell> {
  if (!configuration) return {};
  const { filter, policy } = configuration;
  const overrides = policy.overrides.map(({ tool, mode }) => `${tool}=${mode}`);
  return {
    Filter:
      filter.mode === 'all' ? 'all tools' : `${filter.mode} ${filter.tools.join(', ') || 'none'}`,
    'Ask for approval': policy.default,
    Overrides: overrides.join(', ') || undefined,
    'Call timeout': `${policy.timeoutSeconds} s`,
    'Log arguments and results': policy.logPayloads,
  };
}

/** A slip in a block-list leaves the tool on offer, and one in an override leaves it unasked. */
async function spellingWarnings(
  { call }: Cli,
  place: Input<'connection.tools'>,
  names: string[],
): Promise<string[]> {
  if (names.length === 0) return [];
  const cached = (await call('connection.tools', place)).tools.map(({ tool }) => tool.name);
  const unknown = names.filter((name) => !cached.includes(name));
  return unknown.map((name) => `No cached tool is named "${name}". Check the spelling.`);
}

async function setFilter(
  cli: Cli,
  connection: string,
  { all, allow, block, personal }: Scope & { all?: boolean; allow?: string[]; block?: string[] },
): Promise<Outcome> {
  if ([all, allow, block].filter(Boolean).length !== 1) {
    throw new UsageError('Give one of --all, --allow and --block.');
  }
  const place = { brain: cli.brain, connection, personal };
  const listMode = allow ? 'allow' : 'block';
  const tools = allow ?? block ?? [];
  const changed = await cli.call('connection.setFilter', {
    ...place,
    mode: all ? 'all' : listMode,
    tools,
  });
  return outcome(
    changed,
    `${changed.name} offers ${count(changed.toolCount, 'tool')}.`,
    await spellingWarnings(cli, place, tools),
  );
}

function overrideOf(text: string): CallPolicy['overrides'][number] {
  const mode = APPROVAL_MODES.find((candidate) => text.endsWith(`=${candidate}`));
  if (!mode) throw new UsageError('--override takes TOOL=never, TOOL=session or TOOL=always.');
  return { tool: text.slice(0, text.lastIndexOf('=')), mode };
}

async function setPolicy(
  cli: Cli,
  connection: string,
  { personal, ...changes }: PolicyOptions,
): Promise<Outcome> {
  requireChange(changes);
  const { override, timeout, ...rest } = changes;
  const place = { brain: cli.brain, connection, personal };
  const overrides = override === false ? [] : override?.map(overrideOf);
  const changed = await cli.call('connection.setPolicy', {
    ...place,
    ...rest,
    overrides,
    timeoutSeconds: timeout,
  });
  const named = overrides?.map(({ tool }) => tool) ?? [];
  const warnings = await spellingWarnings(cli, place, named);
  return outcome(changed, facts(ruleFacts(changed.configuration)), warnings);
}

export function ruleVerbs(verb: Verb): void {
  verb('filter <name>', 'choose which tools it offers')
    .option('--all', 'every approved tool')
    .option('--allow <tool...>', 'only these')
    .option('--block <tool...>', 'all but these')
    .action(run(setFilter));
  verb('policy <name>', 'choose when a call waits for a person, and how calls are run')
    .addOption(new Option('--default <mode>', 'when to ask').choices(APPROVAL_MODES))
    .option('--override <tool=mode...>', 'when to ask for these tools, in place of any overrides')
    .option('--no-override', 'clear the overrides')
    .option('--timeout <seconds>', 'how long a call may take', wholeNumber('--timeout'))
    .option('--log-payloads', 'keep arguments and results in the call log')
    .option('--no-log-payloads', 'keep neither')
    .action(run(setPolicy));
}

import { type Command, Option } from 'commander';
import { durationText, fullCallPage, lostText, retentionText } from '#shared/activity.ts';
import {
  type ActivitySettings,
  type CallSelection,
  DECISIONS,
  OUTCOMES,
  type ServerSummary,
} from '#shared/contract/activity.ts';
import { Refusal } from '#shared/errors.ts';
import { count } from '#shared/words.ts';
import { pastInstant, wholeNumber } from '../options.ts';
import { facts, section, table } from '../output.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';

interface Whose {
  person?: string;
}

function isNamed({ id, name }: { id: string; name: string }, reference: string): boolean {
  return id === reference || name.toLowerCase() === reference.normalize().toLowerCase();
}

function linesOf(text: string | null | undefined): string[] {
  return text ? text.trimEnd().split(/\r?\n/) : [];
}

async function serversOf(
  { call, brain }: Cli,
  connection: string,
  { person }: Whose,
): Promise<ServerSummary[]> {
  const { servers } = await call('activity.servers', { brain });
  const found = servers
    .filter((server) => server.id === connection || isNamed(server.connection, connection))
    .filter((server) => person === undefined || isNamed(server.principal, person));
  if (found.length > 0) return found;
  throw new Refusal(
    'not_found',
    `No such server of "${connection}" is running. "braincat activity servers" lists those that are.`,
  );
}

async function listServers({ call, brain }: Cli): Promise<Outcome> {
  const reply = await call('activity.servers', { brain });
  const rows = reply.servers.map((server) => ({
    connection: server.connection.name,
    for: server.principal.name,
    state: server.state,
    pid: server.pid,
    calls: server.calls,
    'in flight': server.inFlight,
    'last used': server.lastUsedAt,
  }));
  return outcome(reply, table(rows, 'No server is running. One starts with its first call.'));
}

async function showOutput(cli: Cli, connection: string, whose: Whose): Promise<Outcome> {
  const servers = [];
  for (const { id, principal } of await serversOf(cli, connection, whose)) {
    const output = await cli.call('activity.output', { brain: cli.brain, server: id });
    servers.push({ id, principal, ...output });
  }
  const lines = servers.flatMap(({ principal, stderr, lastFailure }) => [
    ...section(`For ${principal.name}`, linesOf(stderr || '(nothing)')),
    ...section(`It failed at ${lastFailure?.at}`, linesOf(lastFailure?.message)),
  ]);
  return outcome({ servers }, lines.slice(1));
}

async function stop(cli: Cli, connection: string, whose: Whose): Promise<Outcome> {
  const stopped = await serversOf(cli, connection, whose);
  for (const { id } of stopped) await cli.call('activity.stop', { brain: cli.brain, server: id });
  const done = `Stopped ${count(stopped.length, 'server')}. The next call starts another.`;
  return outcome({ stopped }, done);
}

async function listCalls(
  { call, brain }: Cli,
  { limit, ...selection }: CallSelection & { limit: number },
): Promise<Outcome> {
  const page = await fullCallPage(call, { ...selection, brain }, limit);
  const rows = page.entries.map((entry) => ({
    entry: entry.id,
    time: entry.at,
    person: entry.actor,
    device: entry.device,
    tool: entry.tool,
    decision: entry.decision,
    outcome: entry.outcome,
    duration: durationText(entry.durationMs),
  }));
  const more = page.next === null ? [] : ['', `Continue with --before ${page.next}.`];
  const lost = page.lost === 0 ? [] : ['', lostText(page.lost)];
  return outcome(page, table(rows, 'No calls match.'), more, lost);
}

async function showCall({ call, brain }: Cli, id: number): Promise<Outcome> {
  const entry = await call('activity.entry', { brain, id });
  const lines = facts({
    Time: entry.at,
    Person: entry.actor,
    Device: entry.device,
    Connection: entry.connection,
    Tool: entry.tool,
    Decision: entry.decision,
    Outcome: entry.outcome,
    Cause: entry.code ?? undefined,
    Duration: durationText(entry.durationMs),
  });
  return outcome(
    entry,
    lines,
    section('Arguments', linesOf(entry.arguments)),
    section('Result', linesOf(entry.result)),
    entry.isCut ? ['', 'Only the start was kept.'] : [],
  );
}

async function settings({ call }: Cli, changes: Partial<ActivitySettings>): Promise<Outcome> {
  const current = await (Object.keys(changes).length > 0
    ? call('activity.configure', changes)
    : call('activity.settings', {}));
  const idle = `A server stops after ${count(current.idleMinutes, 'minute')} without a call.`;
  return outcome(current, idle, retentionText(current));
}

export function activityCommands(program: Command): void {
  const noun = program.command('activity').description('see running servers and the call log');
  noun
    .command('servers')
    .description('list the servers that run or have failed')
    .action(run(listServers));
  noun
    .command('stderr <connection>')
    .description("show the end of a server's stderr, and its last failure")
    .option('--person <user>', 'only the one that runs for this account')
    .action(run(showOutput));
  noun
    .command('stop <connection>')
    .description("stop a connection's servers, and their calls in flight")
    .option('--person <user>', 'only the one that runs for this account')
    .action(run(stop));
  noun
    .command('log')
    .description('list calls, newest first')
    .option('--person <user>', 'by this account, or by "Workflow NAME vN"')
    .option('--device <text>', 'from a device whose name holds this')
    .option('--connection <name>', 'to this connection')
    .option('--tool <text>', 'of a tool whose name holds this')
    .addOption(new Option('--decision <decision>', 'with this decision').choices(DECISIONS))
    .addOption(new Option('--outcome <outcome>', 'with this outcome').choices(OUTCOMES))
    .option('--since <when>', 'a span ago such as 7d, or a time', pastInstant('--since'))
    .option('--until <when>', 'a span ago, or a time', pastInstant('--until'))
    .option('--limit <n>', 'how many', wholeNumber('--limit', 1000), 50)
    .option('--before <entry>', 'where the page starts', wholeNumber('--before'))
    .action(run(listCalls));
  noun
    .command('show')
    .argument('<entry>', 'its number in the log', wholeNumber('The entry'))
    .description('show one call, with its arguments and result if they were kept')
    .action(run(showCall));
  noun
    .command('settings')
    .description('show or change how long servers idle and calls are kept')
    .option('--idle-minutes <n>', 'stop a server after this long', wholeNumber('--idle-minutes'))
    .option('--retention-days <n>', 'keep calls this long', wholeNumber('--retention-days'))
    .option('--retention-entries <n>', 'keep this many', wholeNumber('--retention-entries'))
    .action(run(settings));
}

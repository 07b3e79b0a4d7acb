import type { Command } from 'commander';
import type { AgentChange, AgentConnection } from '#shared/contract/agents.ts';
import { LIMITS } from '#shared/limits.ts';
import { readTextFile } from '../input.ts';
import { requireChange, wholeNumber } from '../options.ts';
import { facts, jsonLines, names, table } from '../output.ts';
import { type Cli, type Outcome, outcome, run, UsageError } from '../run.ts';

interface Fields {
  name?: string;
  instructions?: string;
  instructionsFile?: string;
  connection?: string[] | false;
}

const versionNumber = wholeNumber('The version');

async function editsOf(fields: Fields): Promise<{ instructions?: string; connections?: string[] }> {
  const { instructions, instructionsFile: file, connection } = fields;
  if (instructions !== undefined && file !== undefined) {
    throw new UsageError('Give --instructions or --instructions-file, not both.');
  }
  return {
    instructions:
      file === undefined ? instructions : await readTextFile(file, LIMITS.manifestBytes),
    connections: connection === false ? [] : connection,
  };
}

function changeLines(changes: AgentChange[]): string[] {
  const marked = (mark: string, text: string | null): string[] =>
    text?.split('\n').map((line) => `  ${mark} ${line}`) ?? [];
  return changes.flatMap(({ subject, before, after }) => [
    subject,
    ...marked('-', before),
    ...marked('+', after),
  ]);
}

function useText({ obstacle, environments }: AgentConnection): string {
  if (obstacle) return `no. ${obstacle}`;
  return environments.length > 0 ? `in ${environments.map(({ name }) => name).join(', ')}` : 'yes';
}

async function list({ call, brain }: Cli): Promise<Outcome> {
  const reply = await call('agent.list', { brain });
  const rows = reply.agents.map(({ name, version }) => ({
    name,
    version: version ?? 'not published',
  }));
  return outcome(reply, table(rows, 'No Agents yet. Admins run "braincat agent create NAME".'));
}

async function show({ call, brain }: Cli, agent: string): Promise<Outcome> {
  const found = await call('agent.get', { brain, agent });
  const { published, draft } = found;
  const rows = (published?.connections ?? []).map((connection) => ({
    connection: connection.name,
    tools: connection.toolCount,
    'you can use it': useText(connection),
  }));
  return outcome(
    found,
    facts({ Name: found.name, Id: found.id, Version: found.version ?? 'not published' }),
    published?.instructions ? ['', ...published.instructions.split('\n')] : [],
    published ? ['', ...table(rows, 'It has no connections.')] : [],
    draft?.changes.length ? ['', 'Not yet published:', ...changeLines(draft.changes)] : [],
  );
}

async function create({ call, brain }: Cli, name: string, fields: Fields): Promise<Outcome> {
  const made = await call('agent.create', { brain, name, ...(await editsOf(fields)) });
  return outcome(
    made,
    `Created ${made.name} as a draft. Connections: ${names(made.draft?.connections ?? []) || 'none'}.`,
    'Hosts can run it after "braincat agent publish NAME".',
  );
}

async function edit({ call, brain }: Cli, agent: string, fields: Fields): Promise<Outcome> {
  requireChange(fields);
  const edits = { name: fields.name, ...(await editsOf(fields)) };
  const changed = await call('agent.update', { brain, agent, ...edits });
  const renamed = `It is called ${changed.name} from now on. Change any host entry that has the old name.`;
  const drafted = `Changed the draft of ${changed.name}. Publish it for hosts to get it.`;
  const { name, ...others } = fields;
  const isRenamed = name !== undefined && name !== agent;
  return outcome(changed, isRenamed ? renamed : [], Object.keys(others).length > 0 ? drafted : []);
}

async function publish({ call, brain }: Cli, agent: string): Promise<Outcome> {
  const version = await call('agent.publish', { brain, agent });
  const done = version.outcome === 'published' ? 'Published' : 'Nothing has changed since';
  return outcome(version, `${done} version ${version.number} of ${agent} (${version.hash}).`);
}

async function history({ call, brain }: Cli, agent: string): Promise<Outcome> {
  const { versions, draft } = await call('agent.get', { brain, agent });
  const rows = versions.map((version) => ({
    version: version.number,
    hash: version.hash.slice(0, 12),
    by: version.publishedBy,
    published: version.publishedAt,
    retired: version.retiredAt,
  }));
  const none = draft ? 'It has never been published.' : 'Only admins see the history.';
  return outcome({ versions }, table(rows, none));
}

async function diff({ call, brain }: Cli, agent: string, version?: number): Promise<Outcome> {
  const reply = await call('agent.diff', { brain, agent, version });
  const lines = changeLines(reply.changes);
  return outcome(reply, `Version ${reply.version}:`, lines.length > 0 ? lines : 'No changes.');
}

async function retire({ call, brain }: Cli, agent: string, version: number): Promise<Outcome> {
  const left = await call('agent.retire', { brain, agent, version });
  const now = left.version ? `Hosts get version ${left.version}.` : 'No host can run it now.';
  return outcome(left, `Retired version ${version} of ${left.name}. ${now}`);
}

async function print({ call, brain }: Cli, agent: string, version?: number): Promise<Outcome> {
  const compiled = await call('agent.export', { brain, agent, version });
  return outcome(compiled, jsonLines(compiled));
}

async function remove({ call, brain }: Cli, agent: string): Promise<Outcome> {
  return outcome(await call('agent.remove', { brain, agent }), `Removed ${agent}.`);
}

function withFields(command: Command): Command {
  return command
    .option('--instructions <text>', 'what a host tells its model')
    .option('--instructions-file <file>', 'the same from a file, or - for standard input')
    .option('--connection <connection...>', "all that it uses: the Brain's, or your personal ones");
}

function withVersion(command: Command): Command {
  return command.argument('[version]', 'by default, the one that hosts get', versionNumber);
}

export function agentCommands(program: Command): void {
  const noun = program.command('agent').description('equip and publish Agents');
  noun.command('list').description('list the Agents').action(run(list));
  noun.command('show <name>').description('show an Agent').action(run(show));
  withFields(noun.command('create <name>').description('create a draft')).action(run(create));
  withFields(noun.command('edit <name>').description('change the draft'))
    .option('--name <name>', 'a new name')
    .option('--no-connection', 'detach every connection')
    .action(run(edit));
  noun.command('publish <name>').description('make the draft a version').action(run(publish));
  noun.command('history <name>').description('list the versions').action(run(history));
  withVersion(noun.command('diff <name>'))
    .description('show what a version changed')
    .action(run(diff));
  withVersion(noun.command('export <name>'))
    .description('print a compiled version')
    .action(run(print));
  noun
    .command('retire <name>')
    .argument('<version>', 'its number', versionNumber)
    .description('withdraw a version for good')
    .action(run(retire));
  noun.command('remove <name>').description('remove an Agent and its versions').action(run(remove));
}

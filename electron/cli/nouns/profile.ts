import type { Command } from 'commander';
import { rightsText } from '#shared/rights.ts';
import { count } from '#shared/words.ts';
import { clearable, requireChange, SWITCHES } from '../options.ts';
import { facts, names, table } from '../output.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';
import { sourceLines } from './grant.ts';

interface Fields {
  description?: string;
  environment?: string;
  connection?: string[];
}

interface Changes extends Omit<Fields, 'environment' | 'connection'> {
  name?: string;
  environment?: string | false;
  connection?: string[] | false;
}

async function list({ call, brain }: Cli): Promise<Outcome> {
  const reply = await call('profile.list', { brain });
  const rows = reply.profiles.map((profile) => ({
    name: profile.name,
    environment: profile.environment?.name,
    connections: profile.connectionCount,
    tools: profile.toolCount,
    enabled: profile.enabled,
    'your rights': rightsText(profile.rights),
  }));
  return outcome(reply, table(rows, 'You have no profiles here. Admins create and grant them.'));
}

async function show({ call, brain }: Cli, profile: string): Promise<Outcome> {
  const found = await call('profile.get', { brain, profile });
  return outcome(
    found,
    facts({
      Name: found.name,
      Id: found.id,
      Description: found.description,
      Environment: found.environment?.name ?? null,
      Enabled: found.enabled,
      Connections: names(found.connections),
      Tools: found.toolCount,
      Tokens: `about ${found.tokenEstimate}`,
      'Your rights': rightsText(found.rights),
    }),
    sourceLines(found.sources),
  );
}

async function create({ call, brain }: Cli, name: string, fields: Fields): Promise<Outcome> {
  const { connection: connections, ...rest } = fields;
  const made = await call('profile.create', { brain, name, connections, ...rest });
  return outcome(
    made,
    `Created ${made.name}, with ${count(made.toolCount, 'tool')}.`,
    'Nobody can use it yet. Run "braincat grant set PROFILE --user USER --use".',
  );
}

async function edit({ call, brain }: Cli, profile: string, changes: Changes): Promise<Outcome> {
  requireChange(changes);
  const { connection, environment, ...rest } = changes;
  const changed = await call('profile.update', {
    brain,
    profile,
    ...rest,
    environment: clearable(environment),
    connections: connection === false ? [] : connection,
  });
  return outcome(changed, `Changed ${changed.name}.`);
}

async function remove({ call, brain }: Cli, profile: string): Promise<Outcome> {
  return outcome(await call('profile.remove', { brain, profile }), `Removed ${profile}.`);
}

function withFields(command: Command): Command {
  return command
    .option('--description <text>', 'what it is for')
    .option('--environment <environment>', 'the environment that it belongs to')
    .option('--connection <connection...>', 'all the connections that it holds');
}

export function profileCommands(program: Command): void {
  const noun = program.command('profile').description('group connections, to grant them');
  noun.command('list').description('list the profiles you have a right on').action(run(list));
  noun.command('show <name>').description('show a profile').action(run(show));
  withFields(noun.command('create <name>').description('create a profile')).action(run(create));
  withFields(noun.command('edit <name>').description('change a profile'))
    .option('--name <name>', 'a new name')
    .option('--no-environment', 'make it Brain-wide')
    .option('--no-connection', 'take every connection out')
    .action(run(edit));
  for (const { verb, enabled, done } of SWITCHES) {
    noun
      .command(`${verb} <name>`)
      .description(`${verb} a profile`)
      .action(
        run(async ({ call, brain }, profile: string) => {
          const changed = await call('profile.update', { brain, profile, enabled });
          return outcome(changed, `${done} ${changed.name}.`);
        }),
      );
  }
  noun.command('remove <name>').description('remove a profile and its grants').action(run(remove));
}

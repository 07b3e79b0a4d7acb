import { type Command, Option } from 'commander';
import type { ConnectionSummary } from '#shared/contract/connections.ts';
import type { Input } from '#shared/contract/index.ts';
import { type JsonObject, type Placement, PLACEMENTS } from '#shared/manifest.ts';
import { count } from '#shared/words.ts';
import { explainConfirming } from '../confirming.ts';
import { jsonObject } from '../json-object.ts';
import { clearable, requireChange, SWITCHES } from '../options.ts';
import { causeLines, facts, names, table } from '../output.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';
import { driftVerbs } from './connection-drift.ts';
import { HEALTH_WORDS, healthVerbs, type Scope, type Verb } from './connection-health.ts';
import { ruleFacts, ruleVerbs } from './connection-rules.ts';

interface Fields extends Scope {
  name?: string;
  description?: string;
  target?: string;
  settings?: JsonObject;
  placement?: Placement;
  restricted?: boolean;
  environment?: string | false;
  runner?: string | false;
  credentialAlias?: string | false;
}

function inputOf(fields: Fields): Omit<Input<'connection.update'>, 'connection'> {
  return {
    ...fields,
    environment: clearable(fields.environment),
    runner: clearable(fields.runner),
    credentialAlias: clearable(fields.credentialAlias),
  };
}

function stateOf({ unavailable }: ConnectionSummary): string {
  return unavailable?.replace('_', ' ') ?? 'enabled';
}

async function list({ call, brain }: Cli, scope: Scope): Promise<Outcome> {
  const reply = await call('connection.list', { brain, ...scope });
  const rows = reply.connections.map((connection) => ({
    name: connection.name,
    connector: connection.definition.key,
    environment: connection.environment?.name,
    tools: connection.toolCount,
    state: stateOf(connection),
    health: HEALTH_WORDS[connection.health.state],
  }));
  const empty = 'No connections yet. Run "braincat connection add NAME --definition KEY".';
  return outcome(reply, table(rows, empty));
}

async function show({ call, brain }: Cli, connection: string, scope: Scope): Promise<Outcome> {
  const found = await call('connection.get', { brain, connection, ...scope });
  const { configuration } = found;
  return outcome(
    found,
    facts({
      Name: found.name,
      Id: found.id,
      Slug: found.slug,
      Description: found.description,
      Connector: `${found.definition.key} (${found.transport})`,
      Environment: found.environment?.name ?? null,
      State: stateOf(found),
      Problem: configuration?.misfit ?? undefined,
      Restricted: found.restricted,
      Target: configuration?.target,
      Placement: configuration?.placement,
      Runner: configuration?.runner ?? undefined,
      'Credential alias': configuration?.credentialAlias ?? undefined,
      Settings: configuration ? JSON.stringify(configuration.settings) : undefined,
      Health: HEALTH_WORDS[found.health.state],
      Checked: found.health.checkedAt ?? undefined,
      Tools: found.toolCount,
      Withheld: found.driftCount || undefined,
      ...ruleFacts(configuration),
      Profiles: names(found.profiles),
    }),
    causeLines(found.health.cause),
  );
}

async function add(
  { call, brain }: Cli,
  name: string,
  { definition, ...fields }: Fields & { definition: string },
): Promise<Outcome> {
  const added = await call('connection.add', { brain, ...inputOf(fields), name, definition });
  return outcome(added, `Added ${added.name}, with ${count(added.toolCount, 'tool')}.`);
}

async function edit(
  { call, brain }: Cli,
  connection: string,
  { yes, ...fields }: Fields & { yes?: boolean },
): Promise<Outcome> {
  requireChange({ ...fields, personal: undefined });
  const input = { brain, connection, ...inputOf(fields), confirmed: yes };
  const changed = await call('connection.update', input).catch(explainConfirming);
  return outcome(changed, `Changed ${changed.name}.`);
}

async function remove(
  { call, brain }: Cli,
  connection: string,
  { yes, personal }: Scope & { yes?: boolean },
): Promise<Outcome> {
  const input = { brain, connection, personal, confirmed: yes };
  const done = await call('connection.remove', input).catch(explainConfirming);
  return outcome(done, `Removed ${connection}.`);
}

function withFields(command: Command): Command {
  return command
    .option('--description <text>', 'what it is for')
    .option('--target <target>', "a remote server's URL, or a label for a program")
    .option('--environment <environment>', 'the environment that it belongs to')
    .option('--settings <json>', 'all its settings, without secrets', jsonObject('--settings'))
    .addOption(new Option('--placement <placement>', 'where it runs').choices(PLACEMENTS))
    .option('--runner <name>', 'the runner of a local or private placement')
    .option('--credential-alias <alias>', "one of the connector's credential aliases")
    .option('--restricted', 'let only admins add it to a profile');
}

export function connectionCommands(program: Command): void {
  const noun = program.command('connection').description('connect approved connectors');
  const verb: Verb = (usage, description) =>
    noun
      .command(usage)
      .description(description)
      .option('--personal', "your own connections, not the Brain's");

  verb('list', 'list the connections').action(run(list));
  verb('show <name>', 'show a connection').action(run(show));
  withFields(verb('add <name>', 'connect a connector'))
    .requiredOption('--definition <key>', 'the connector')
    .action(run(add));
  withFields(verb('edit <name>', 'change a connection'))
    .option('--name <name>', 'a new name')
    .option('--no-environment', 'make it Brain-wide')
    .option('--no-runner', 'clear the runner')
    .option('--no-credential-alias', 'clear the credential alias')
    .option('--no-restricted', 'let managers add it to a profile')
    .option('--yes', 'go ahead even if that drops its credentials')
    .action(run(edit));
  healthVerbs(verb);
  driftVerbs(verb);
  ruleVerbs(verb);
  for (const { verb: word, enabled, done } of SWITCHES) {
    verb(`${word} <name>`, `${word} a connection`).action(
      run(async ({ call, brain }, connection: string, scope: Scope) => {
        const changed = await call('connection.update', { brain, connection, enabled, ...scope });
        return outcome(changed, `${done} ${changed.name}.`);
      }),
    );
  }
  verb('remove <name>', 'remove a connection')
    .option('--yes', 'also take it out of the profiles that hold it')
    .action(run(remove));
}

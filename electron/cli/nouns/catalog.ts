import { Argument, type Command, Option } from 'commander';
import type { ConnectionDetail } from '#shared/contract/connections.ts';
import { AUTH_LABELS, type InstallationPolicy, type ServerAuth } from '#shared/contract/lanes.ts';
import { Refusal } from '#shared/errors.ts';
import { count } from '#shared/words.ts';
import { readSecret } from '../input.ts';
import { facts, section, summary, table } from '../output.ts';
import { type Cli, type Outcome, outcome, run, UsageError } from '../run.ts';

interface Placing {
  personal?: boolean;
  environment?: string;
}

interface UrlOptions extends Placing {
  description?: string;
  bearer?: boolean;
  header?: string[];
  oauth?: boolean;
  dryRun?: boolean;
}

/** Asks for each at a terminal. Otherwise standard input holds them, one a line. */
export async function readSecrets(labels: string[]): Promise<string[]> {
  const values: string[] = [];
  if (process.stdin.isTTY || labels.length <= 1) {
    for (const label of labels) values.push(await readSecret(label));
    return values;
  }
  const lines = (await readSecret('')).trim().split(/\r?\n/);
  if (lines.length === labels.length) return lines;
  throw new UsageError(`Standard input needs one line for each of: ${labels.join(', ')}.`);
}

export function added(connection: ConnectionDetail, needsConsent: boolean): Outcome {
  const { name, toolCount, health } = connection;
  if (needsConsent) {
    const command = `braincat oauth sign-in${connection.personal ? ' --personal' : ''}`;
    return outcome(connection, `Added ${name}. "${command}" gets its tools.`);
  }
  const state = health.state === 'ok' ? [] : [`Health: ${health.state}. ${health.cause ?? ''}`];
  return outcome(connection, `Added ${name}, with ${count(toolCount, 'tool')}.`, state);
}

async function list({ call }: Cli): Promise<Outcome> {
  const catalog = await call('catalog.list', {});
  const rows = catalog.recipes.map(({ key, category, auth, description }) => ({
    recipe: key,
    category,
    auth: AUTH_LABELS[auth],
    description,
  }));
  const reasons = catalog.skipped.map(({ reason }) => reason);
  return outcome(catalog, table(rows, 'No recipes.'), section('Left out', reasons));
}

async function add(
  { call, release, brain }: Cli,
  reference: string,
  options: Placing & { name?: string },
): Promise<Outcome> {
  const { recipes } = await call('catalog.list', {});
  const recipe = recipes.find(({ key }) => key === reference.toLowerCase());
  const credentials = recipe?.credentials ?? [];
  await release();
  const values = await readSecrets(credentials.map(({ label }) => label));
  const secrets = Object.fromEntries(
    credentials.map(({ secret }, at) => [secret, values[at] ?? '']),
  );
  const connection = await call('catalog.add', { brain, ...options, recipe: reference, secrets });
  return added(connection, recipe?.auth === 'oauth');
}

async function readAuth({ bearer, header, oauth }: UrlOptions): Promise<ServerAuth> {
  if (bearer) return { kind: 'bearer', token: await readSecret('Token') };
  if (!header) return { kind: oauth ? 'oauth' : 'none' };
  if (header.some((name) => /[:=\s]/.test(name))) {
    throw new UsageError('--header takes only a name. Its value is read from standard input.');
  }
  const values = await readSecrets(header);
  return {
    kind: 'headers',
    headers: header.map((name, at) => ({ name, value: values[at] ?? '' })),
  };
}

async function addUrl(
  { call, brain }: Cli,
  name: string,
  url: string,
  options: UrlOptions,
): Promise<Outcome> {
  const { personal, environment, description } = options;
  const address = { brain, personal, url, auth: await readAuth(options) };
  const server = { ...address, name, environment, description };
  if (options.oauth) return added(await call('server.add', server), true);

  const listing = await call('server.find', address);
  if (listing.outcome === 'unauthorized') {
    const hint = address.auth.kind === listing.suggested ? '' : ` Use --${listing.suggested}.`;
    throw new Refusal('unreachable', listing.message + hint);
  }
  const { transport, tools, setAside } = listing;
  const rows = tools.map((tool) => ({ tool: tool.name, description: summary(tool.description) }));
  const reasons = setAside.map((tool) => `${tool.name}: ${tool.reason}`);
  const shown = [...table(rows, 'It lists no tools.'), ...section('Set aside', reasons)];
  if (options.dryRun) return outcome(listing, shown);
  const { json, lines } = added(
    await call('server.add', { ...server, found: { transport, tools } }),
    false,
  );
  return outcome(json, shown, '', lines);
}

function showPolicy(policy: InstallationPolicy): Outcome {
  return outcome(policy, facts({ 'Self-service': policy.selfService ? 'on' : 'off' }));
}

function policyCommands(program: Command): void {
  const noun = program.command('policy').description('what members may add');
  noun
    .command('show')
    .description("show the installation's policy")
    .action(run(async ({ call }) => showPolicy(await call('policy.get', {}))));
  noun
    .command('self-service')
    .description('let people other than the owner add remote servers, or not')
    .addArgument(new Argument('<state>').choices(['on', 'off']))
    .action(
      run(async ({ call }, state: string) =>
        showPolicy(await call('policy.set', { selfService: state === 'on' })),
      ),
    );
}

export function catalogCommands(program: Command): void {
  const noun = program.command('catalog').description('add remote servers, by recipe or by URL');
  const adder = (usage: string, description: string): Command =>
    noun
      .command(usage)
      .description(description)
      .option('--personal', "as your own connection, not the Brain's")
      .option('--environment <environment>', 'the environment that it belongs to');

  noun.command('list').description('list the recipes').action(run(list));
  adder('add <recipe>', 'connect a recipe; its key is read from standard input')
    .option('--name <name>', "the connection's name, if not the recipe's")
    .action(run(add));
  adder('add-url <name> <url>', 'connect a server, and approve the tools that it lists')
    .option('--description <text>', 'what it is for')
    .addOption(new Option('--bearer', 'send a token, read from standard input').conflicts('header'))
    .option('--header <name...>', 'send these headers; their values are read one a line')
    .addOption(
      new Option('--oauth', 'sign in afterwards').conflicts(['bearer', 'header', 'dryRun']),
    )
    .option('--dry-run', 'only list its tools')
    .action(run(addUrl));
  policyCommands(program);
}

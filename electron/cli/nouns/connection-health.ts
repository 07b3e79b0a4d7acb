import type { Command } from 'commander';
import type { HealthState } from '#shared/contract/connections.ts';
import type { ProbeReport } from '#shared/contract/health.ts';
import type { SetAsideTool, ToolsDiff } from '#shared/manifest.ts';
import { readSecret } from '../input.ts';
import { count, facts, section, summary, table } from '../output.ts';
import { type Cli, type Outcome, outcome, run, UsageError } from '../run.ts';

export interface Scope {
  personal?: boolean;
}

/** Adds a verb to `connection`. */
export type Verb = (usage: string, description: string) => Command;

export const HEALTH_WORDS: Record<HealthState, string> = {
  unknown: 'not checked',
  ok: 'ok',
  unreachable: 'unreachable',
  auth_required: 'needs credentials',
  auth_error: 'credentials refused',
};

function setAsideLines(setAside: SetAsideTool[]): string[] {
  return section(
    'Set aside',
    setAside.map(({ name, reason }) => `${name}: ${reason}`),
  );
}

function reportLines({ health, cause, toolCount, drift, setAside }: ProbeReport): string[] {
  const drifted = Object.entries(drift).flatMap(([kind, names]) =>
    names.length > 0 ? [`${kind}: ${names.join(', ')}`] : [],
  );
  return [
    ...facts({ Health: HEALTH_WORDS[health], 'Tools offered': toolCount }),
    ...section('Cause', cause?.split(/\r?\n/) ?? []),
    ...section('Withheld until accepted; "braincat connection drift" shows how', drifted),
    ...setAsideLines(setAside),
  ];
}

async function test({ call, brain }: Cli, connection: string, scope: Scope): Promise<Outcome> {
  const report = await call('connection.test', { brain, connection, ...scope });
  return outcome(report, reportLines(report));
}

async function secret(
  { call, brain }: Cli,
  connection: string,
  name: string | undefined,
  { clear, personal }: Scope & { clear?: boolean },
): Promise<Outcome> {
  const place = { brain, connection, personal };
  if (name === undefined) {
    if (clear) throw new UsageError('Name the secret to clear.');
    const reply = await call('connection.secrets', place);
    const rows = reply.secrets.map((it) => ({ secret: it.name, set: it.setAt ?? 'no' }));
    return outcome(reply, table(rows, 'This connector takes no secrets.'));
  }
  const report = clear
    ? await call('connection.clearSecret', { ...place, name })
    : await call('connection.setSecrets', {
        ...place,
        values: { [name]: await readSecret('Value') },
      });
  return outcome(report, `${clear ? 'Cleared' : 'Stored'} ${name}.`, reportLines(report));
}

async function tools({ call, brain }: Cli, connection: string, scope: Scope): Promise<Outcome> {
  const reply = await call('connection.tools', { brain, connection, ...scope });
  const rows = reply.tools.map(({ tool, state, drift }) => ({
    tool: tool.name,
    state: drift ? `${state} (${drift})` : state,
    description: summary(tool.description),
  }));
  const empty = 'No tools are cached. Run "braincat connection test" first.';
  return outcome(reply, table(rows, empty), setAsideLines(reply.setAside));
}

/** In full, since this is what a person approves. */
function reviewLines({ added, changed, removed }: ToolsDiff): string[] {
  const json = (value: unknown): string => JSON.stringify(value) ?? 'none';
  return [
    ...added.flatMap(({ name, ...fields }) => [
      `+ ${name}`,
      ...Object.entries(fields).map(([field, value]) => `    ${field}: ${json(value)}`),
    ]),
    ...changed.flatMap(({ name, fields }) => [
      `~ ${name}`,
      ...fields.flatMap(({ field, before, after }) => [
        `    ${field} was: ${json(before)}`,
        `    ${field} now: ${json(after)}`,
      ]),
    ]),
    ...removed.map((name) => `- ${name}`),
  ];
}

async function showDrift({ call, brain }: Cli, connection: string, scope: Scope): Promise<Outcome> {
  const reply = await call('connection.drift', { brain, connection, ...scope });
  const { diff, listing, mayAccept } = reply;
  if (listing === null) {
    return outcome(reply, 'The server has not been reached yet. Run "braincat connection test".');
  }
  const lines = reviewLines(diff);
  if (lines.length === 0) return outcome(reply, 'The server last listed the approved tools.');
  const next = mayAccept
    ? `To accept this, run "braincat connection accept" with --listing ${listing}`
    : 'The installation owner can accept this, or update the connector.';
  return outcome(reply, lines, '', next);
}

async function accept(
  { call, brain }: Cli,
  connection: string,
  { tool, ...options }: Scope & { listing: string; tool?: string[] },
): Promise<Outcome> {
  const reply = await call('connection.accept', { brain, connection, ...options, tools: tool });
  const left = Object.values(reply.diff).flat().length;
  return outcome(
    reply,
    left === 0 ? 'Accepted.' : `Accepted, with ${count(left, 'tool')} still withheld.`,
  );
}

export function healthVerbs(verb: Verb): void {
  verb('secret <name> [secret]', 'set a secret from a prompt or standard input, or list them')
    .option('--clear', 'drop the secret')
    .action(run(secret));
  verb('test <name>', "list the server's tools, and call none").action(run(test));
  verb('tools <name>', 'list the cached tools, and the state of each').action(run(tools));
  verb('drift <name>', "show how the server's tools differ from the approved").action(
    run(showDrift),
  );
  verb('accept <name>', 'approve the tools that "drift" showed')
    .requiredOption('--listing <id>', 'the listing that you reviewed, as "drift" names it')
    .option('--tool <tool...>', 'only these tools')
    .action(run(accept));
}

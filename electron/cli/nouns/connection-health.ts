import type { Command } from 'commander';
import type { HealthState } from '#shared/contract/connections.ts';
import type { ProbeReport } from '#shared/contract/health.ts';
import type { SetAsideTool } from '#shared/manifest.ts';
import { readSecret } from '../input.ts';
import { causeLines, facts, section, summary, table } from '../output.ts';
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
    ...causeLines(cause),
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

export function healthVerbs(verb: Verb): void {
  verb('secret <name> [secret]', 'set a secret from a prompt or standard input, or list them')
    .option('--clear', 'drop the secret')
    .action(run(secret));
  verb('test <name>', "list the server's tools, and call none").action(run(test));
  verb('tools <name>', 'list the cached tools, and the state of each').action(run(tools));
}

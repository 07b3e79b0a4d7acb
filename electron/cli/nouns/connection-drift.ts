import type { Drift } from '#shared/contract/health.ts';
import type { ToolsDiff } from '#shared/manifest.ts';
import { count } from '#shared/words.ts';
import { jsonLines, tell } from '../output.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';
import type { Scope, Verb } from './connection-health.ts';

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

function nextStep({ listing, mayAccept, referral }: Drift): string[] {
  if (mayAccept)
    return [`To accept this, run "braincat connection accept" with --listing ${listing}`];
  if (!referral) return ['Nothing can be accepted while this Brain is archived.'];
  const how = referral.byManifest ? ['"braincat connection propose" prints it.'] : [];
  return [referral.remedy, ...how];
}

async function showDrift({ call, brain }: Cli, connection: string, scope: Scope): Promise<Outcome> {
  const reply = await call('connection.drift', { brain, connection, ...scope });
  const { diff, listing } = reply;
  if (listing === null) {
    return outcome(reply, 'The server has not been reached yet. Run "braincat connection test".');
  }
  const lines = reviewLines(diff);
  if (lines.length === 0) return outcome(reply, 'The server last listed the approved tools.');
  return outcome(reply, lines, '', nextStep(reply));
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

async function propose(
  { call, brain }: Cli,
  connection: string,
  { tool, personal }: Scope & { tool?: string[] },
): Promise<Outcome> {
  const input = { brain, connection, personal, tools: tool };
  const { manifest, warning } = await call('connection.propose', input);
  tell(
    'The installation owner reviews this with "braincat manifest inspect FILE", and approves it with "braincat definition import FILE".',
    `That updates "${manifest.key}" for everyone who uses it.`,
  );
  if (warning) tell(warning);
  return outcome(manifest, jsonLines(manifest));
}

export function driftVerbs(verb: Verb): void {
  verb('drift <name>', "show how the server's tools differ from the approved").action(
    run(showDrift),
  );
  verb('accept <name>', 'approve the tools that "drift" showed')
    .requiredOption('--listing <id>', 'the listing that you reviewed, as "drift" names it')
    .option('--tool <tool...>', 'only these tools')
    .action(run(accept));
  verb('propose <name>', 'print the drift as a manifest, for the installation owner to import')
    .option('--tool <tool...>', 'only these tools')
    .action(run(propose));
}

import type { Command } from 'commander';
import type { Approval } from '#shared/contract/calls.ts';
import { facts, jsonLines, section } from '../output.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';

const DECISIONS = [
  { verb: 'allow', allow: true, done: 'Allowed' },
  { verb: 'deny', allow: false, done: 'Denied' },
] as const;

const COVERS = { call: 'this call', session: "this tool, for the rest of the host's session" };

/** The arguments are shown whole: they are what a person approves. */
function describe(approval: Approval): string[] {
  const about = facts({
    Id: approval.id,
    Tool: approval.tool,
    Connection: `${approval.connection.name}, in ${approval.brain.name}`,
    Caller: approval.actor,
    Device: approval.device?.name,
    Covers: COVERS[approval.covers],
    Expires: approval.expiresAt,
  });
  return [...about, ...section('Arguments', jsonLines(approval.arguments)), ''];
}

async function list({ call }: Cli): Promise<Outcome> {
  const waiting = await call('approval.list', {});
  if (waiting.approvals.length === 0) return outcome(waiting, 'No call waits for your approval.');
  return outcome(
    waiting,
    waiting.approvals.flatMap(describe),
    'Decide with "braincat approval allow ID" or "braincat approval deny ID".',
  );
}

export function approvalCommands(program: Command): void {
  const approval = program.command('approval').description('decide the calls that wait for you');
  approval.command('list').description('show them, with their arguments').action(run(list));

  for (const { verb, allow, done } of DECISIONS) {
    approval
      .command(`${verb} <id>`)
      .description(`${verb} a waiting call`)
      .action(
        run(async ({ call }, id: string) => {
          await call('approval.decide', { id, allow });
          return outcome({ id, allowed: allow }, `${done} the call.`);
        }),
      );
  }
}

import type { Command } from 'commander';
import { RIGHTS } from '#shared/contract/grants.ts';
import type { ExplainedStep, MatrixCell } from '#shared/contract/rights.ts';
import { table } from '../output.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';

const LEGEND = [
  'U Use, M Manage, S Share. Capitals are granted directly; small letters are inherited.',
  '* expires, ? not yours to see.',
];

const MARKS = { passed: 'ok  ', failed: 'FAIL', skipped: '-   ' };

function cellText(cell: MatrixCell | null): string {
  if (!cell) return '?';
  const letters = RIGHTS.map((right) => {
    if (!cell[right]) return '-';
    return cell[right] === 'direct' ? right.charAt(0).toUpperCase() : right.charAt(0);
  });
  return letters.join('') + (cell.expiresAt ? '*' : '');
}

async function access({ call, brain }: Cli): Promise<Outcome> {
  const matrix = await call('rights.matrix', { brain });
  if (matrix.profiles.length === 0) {
    return outcome(matrix, 'No profile is shared with this account. An admin can create one.');
  }
  // The space keeps a profile named "2" or "person" in its own column, and in its place.
  const headings = matrix.profiles.map(({ name, enabled }) => `${name} ${enabled ? '' : '(off)'}`);
  const rows = matrix.people.map(({ name, role, disabled, cells }) => ({
    person: name,
    role: disabled ? 'disabled' : role,
    ...Object.fromEntries(cells.map((cell, column) => [headings[column] ?? '', cellText(cell)])),
  }));
  return outcome(matrix, table(rows, ''), '', LEGEND);
}

function stepLines(step: ExplainedStep): string[] {
  const details = step.message ? [step.message, ...step.notes] : step.notes;
  return [`${MARKS[step.outcome]}  ${step.title}`, ...details.map((line) => `        ${line}`)];
}

async function explain(
  { call, brain }: Cli,
  profile: string,
  connection: string | undefined,
  tool: string | undefined,
  options: { user?: string; environment?: string },
): Promise<Outcome> {
  const reply = await call('rights.explain', { brain, profile, connection, tool, ...options });
  return outcome(
    reply,
    reply.allowed ? 'Allowed.' : 'Refused.',
    '',
    reply.steps.flatMap(stepLines),
  );
}

export function rightsCommands(program: Command): void {
  program
    .command('access')
    .description('show who holds which rights on which profile')
    .action(run(access));
  program
    .command('explain <profile> [connection] [tool]')
    .description('show why a person can or cannot use a profile, connection or tool')
    .option('--user <user>', 'whom to ask about, if not yourself')
    .option('--environment <environment>', 'the environment in which they ask')
    .action(run(explain));
}

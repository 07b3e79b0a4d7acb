import type { Command } from 'commander';
import { findRunning } from '#electron/folder/announcement.ts';
import type { CheckResult } from '#shared/contract/doctor.ts';
import { count } from '#shared/words.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';

const MARK_WIDTH = 'warning'.length;

async function examine({ call, home, as }: Cli): Promise<CheckResult[]> {
  if (await findRunning(home)) return (await call('doctor.run', {})).checks;
  const { examineAtRest } = await import('../examine.ts');
  return examineAtRest(home, as);
}

function report(checks: CheckResult[]): string[] {
  const width = Math.max(...checks.map(({ title }) => title.length));
  const line = (mark: string, title: string, text: string): string =>
    `${mark.padEnd(MARK_WIDTH)}  ${title.padEnd(width)}  ${text}`;

  return checks.flatMap(({ title, summary, findings }) => {
    if (summary !== null) return [line('ok', title, summary)];
    return findings.flatMap(({ severity, problem, remedy }) => [
      line(severity === 'fault' ? 'FAULT' : severity, title, problem),
      line('', '', remedy),
    ]);
  });
}

async function doctor(cli: Cli): Promise<Outcome> {
  const checks = await examine(cli);
  const findings = checks.flatMap((check) => check.findings);
  const faults = findings.filter(({ severity }) => severity === 'fault').length;
  const warnings = findings.length - faults;
  const total = `${count(faults, 'fault')}, ${count(warnings, 'warning')}.`;
  return {
    ...outcome({ faults, warnings, checks }, report(checks), '', total),
    failed: faults > 0,
  };
}

export function doctorCommand(program: Command): void {
  program.command('doctor').description('say what is wrong, and the remedy').action(run(doctor));
}

import { storageRefusal } from '#electron/store/faults.ts';
import type { CheckResult, Finding } from '#shared/contract/doctor.ts';

export interface Seen {
  /** What to say if there are no findings. */
  summary: string;
  findings: Finding[];
}

export interface Check<Subject> {
  id: string;
  title: string;
  /** Null where the check is not for this caller. */
  examine(subject: Subject): Seen | null | Promise<Seen | null>;
}

export function fault(problem: string, remedy: string, place?: Finding['place']): Finding {
  return { severity: 'fault', problem, remedy, place };
}

export function warning(problem: string, remedy: string, place?: Finding['place']): Finding {
  return { severity: 'warning', problem, remedy, place };
}

export function resultOf(id: string, title: string, { summary, findings }: Seen): CheckResult {
  if (findings.length === 0) return { id, title, state: 'ok', summary, findings };
  const state = findings.some(({ severity }) => severity === 'fault') ? 'fault' : 'warning';
  return { id, title, state, summary: null, findings };
}

/** The error's own message is left out: it may name what the caller may not see. */
function unfinished(error: unknown): Seen {
  const { code = 'an internal error' } = error as NodeJS.ErrnoException;
  const remedy = storageRefusal(error)?.message ?? 'Mend any other fault, and check again.';
  return { summary: '', findings: [fault(`This check could not finish (${code}).`, remedy)] };
}

/** One check that breaks does not stop the others: that is when they are needed most. */
export async function runChecks<Subject>(
  checks: Check<Subject>[],
  subject: Subject,
): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const check of checks) {
    const seen = await Promise.resolve()
      .then(() => check.examine(subject))
      .catch(unfinished);
    if (seen) results.push(resultOf(check.id, check.title, seen));
  }
  return results;
}

import { describeProblems, refuseProblems } from '#electron/dispatch/problems.ts';
import { children, nestsDeeperThan, pathOf } from '#electron/manifests/json.ts';
import { compileCheck } from '#electron/manifests/schema-check.ts';
import type { Store } from '#electron/store/store.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import type { JsonObject, Problem, Tool } from '#shared/manifest.ts';
import { Recent } from './memo.ts';
import type { ApprovedTool } from './outlet.ts';

const MOST_COMPILED = 256;
/** Enough for a time in milliseconds that is given in nanoseconds. */
const ROUND_DIGITS = 13;
/** From here on a number is a measure, and no id. */
const SMALLEST_WITH_EXPONENT = 1e21;

export interface Signature extends Pick<Tool, 'name' | 'inputSchema'> {
  check: (value: unknown) => Problem[];
}

/** The approved input schemas of the tools that were called last, compiled. */
export class Signatures {
  readonly #store: Store;
  readonly #compiled = new Recent<Signature>(MOST_COMPILED);

  constructor(store: Store) {
    this.#store = store;
  }

  of({ id, name, fingerprint }: ApprovedTool): Signature {
    return this.#compiled.obtain(fingerprint, () => {
      const [json = ''] = this.#store.column<string>('SELECT json FROM tools WHERE id = ?', id);
      const { inputSchema } = JSON.parse(json) as Tool;
      return { name, inputSchema, check: compileCheck(inputSchema) };
    });
  }
}

/** Deeper arguments could not be shown to a person, logged or sent without overflowing the stack. */
export function requireShallow(input: JsonObject): void {
  if (!nestsDeeperThan(input, LIMITS.nestingLevels)) return;
  throw new Refusal(
    'too_large',
    `The arguments nest deeper than the limit of ${LIMITS.nestingLevels} levels.`,
  );
}

/** Past 2^53 an id loses its last digits when it is read. A round amount such as 1e18 does not. */
function wasRounded(value: unknown): boolean {
  if (typeof value !== 'number') return false;
  const size = Math.abs(value);
  if (size <= Number.MAX_SAFE_INTEGER || size >= SMALLEST_WITH_EXPONENT) return false;
  return Number(value.toPrecision(ROUND_DIGITS)) !== value;
}

/** The keys that lead to the first such number. */
function findRounded(value: unknown): (string | number)[] | undefined {
  if (wasRounded(value)) return [];
  for (const [key, child] of children(value)) {
    const keys = findRounded(child);
    if (keys) return [key, ...keys];
  }
  return undefined;
}

/** A rounded id would name another record. */
export function requireExact(input: JsonObject): void {
  const keys = findRounded(input);
  if (!keys) return;
  const message =
    'is a whole number past 2^53, whose last digits may be lost. Give it as a string, if the tool takes one';
  refuseProblems([{ path: pathOf(keys), message }]);
}

export function requireFit({ name, check }: Signature, input: JsonObject): void {
  const problems = check(input);
  if (problems.length === 0) return;
  const message = `The arguments do not fit the schema of "${name}". ${describeProblems(problems)}`;
  throw new Refusal('invalid', message, { problems });
}

import { describeProblems } from '#electron/dispatch/problems.ts';
import { nestsDeeperThan } from '#electron/manifests/json.ts';
import { compileCheck } from '#electron/manifests/schema-check.ts';
import type { Store } from '#electron/store/store.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import type { JsonObject, Problem, Tool } from '#shared/manifest.ts';
import { Recent } from './memo.ts';
import type { ApprovedTool } from './outlet.ts';

const MOST_COMPILED = 256;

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

export function requireFit({ name, check }: Signature, input: JsonObject): void {
  const problems = check(input);
  if (problems.length === 0) return;
  const message = `The arguments do not fit the schema of "${name}". ${describeProblems(problems)}`;
  throw new Refusal('invalid', message, { problems });
}

import type { Membership } from '#electron/access/membership.ts';
import type { Context } from '#electron/dispatch/context.ts';
import { nameKey } from '#electron/store/values.ts';
import type { BrainItem } from '#shared/contract/brain-file.ts';
import { type ErrorCode, Refusal } from '#shared/errors.ts';
import type { Problem } from '#shared/manifest.ts';
import type { BrainFile } from './format.ts';
import { fileRefusal } from './read.ts';

/** Moves problems from the root of a request to the place in the file that it was made from. */
export function under(path: string, problems: Problem[]): Problem[] {
  return problems.map((problem) => ({ ...problem, path: path + problem.path.slice(1) }));
}

/** One applying of a file. It goes on past a refusal, so that all of them are told at once. */
export class Application {
  readonly context: Context;
  readonly brain: Membership;
  readonly file: BrainFile;
  readonly notes: Problem[] = [];
  readonly #problems: Problem[] = [];
  readonly #codes = new Set<ErrorCode>();
  readonly #failed = new Set<string>();

  constructor(context: Context, brain: Membership, file: BrainFile) {
    this.context = context;
    this.brain = brain;
    this.file = file;
  }

  /** Runs `work` under a savepoint, and returns whether it went through. */
  attempt(path: string, work: () => unknown): boolean {
    try {
      this.context.store.database.transaction(work)();
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { problems = [{ path: '$', message: error.message }] } = error.details;
      this.#problems.push(...under(path, problems));
      this.#codes.add(error.code);
      return false;
    }
  }

  note(path: string, message: string): void {
    this.notes.push({ path, message });
  }

  /** What depends on something that failed is passed over: its refusal would only be an echo. */
  markFailed(kind: BrainItem['kind'], name: string): void {
    this.#failed.add(`${kind} ${nameKey(name)}`);
  }

  hasFailed(kind: BrainItem['kind'], name: string): boolean {
    return this.#failed.has(`${kind} ${nameKey(name)}`);
  }

  soundConnections(names: string[]): string[] {
    return names.filter((name) => !this.hasFailed('connection', name));
  }

  requireNoProblems(): void {
    const [code, ...others] = this.#codes;
    if (code) throw fileRefusal(others.length === 0 ? code : 'invalid', this.#problems);
  }
}

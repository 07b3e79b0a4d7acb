import { refuseProblems } from '#electron/dispatch/problems.ts';
import { childPath, jsonBytes, member, nestsDeeperThan } from '#electron/manifests/json.ts';
import { looksLikeSecret } from '#electron/manifests/secrets.ts';
import type { WorkflowInput } from '#shared/contract/workflows.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import type { JsonObject, Problem } from '#shared/manifest.ts';
import { stringsIn } from './references.ts';

export function fitsType({ type }: WorkflowInput, value: unknown): boolean {
  return type === 'json' || typeof value === type;
}

function requireShallow(value: object): void {
  if (!nestsDeeperThan(value, LIMITS.nestingLevels)) return;
  throw new Refusal(
    'too_large',
    `This nests deeper than the limit of ${LIMITS.nestingLevels} levels.`,
  );
}

/** For what is kept in the catalogue, where nothing is encrypted. */
export function requireStorable(value: object): void {
  requireShallow(value);
  if (jsonBytes(value) > LIMITS.workflowBytes) {
    throw new Refusal('too_large', `This is over the limit of ${LIMITS.workflowBytes / 1024} KiB.`);
  }
  const message = "looks like a secret. Keep it in the connection's credentials instead";
  const secrets = [...stringsIn(value, '$')].filter(([, text]) => looksLikeSecret(text));
  refuseProblems(secrets.map(([path]) => ({ path, message })));
}

/** A value for each declared input, and no other. */
export function resolveInputs(declared: WorkflowInput[], given: JsonObject): JsonObject {
  requireShallow(given);
  const problems: Problem[] = [];
  const report = (name: string, message: string): void =>
    void problems.push({ path: childPath('$.inputs', name), message });
  for (const name of Object.keys(given)) {
    if (!declared.some((input) => input.name === name))
      report(name, 'is not an input of this version');
  }
  const entries = declared.map((input) => {
    const value = Object.hasOwn(given, input.name) ? member(given, input.name) : input.default;
    if (value === undefined) report(input.name, 'needs a value');
    else if (!fitsType(input, value)) report(input.name, `must be a ${input.type}`);
    return [input.name, value] as const;
  });
  refuseProblems(problems);
  return Object.fromEntries(entries);
}

import { isObject } from '#electron/manifests/json.ts';
import { parseJson } from '#electron/manifests/parse.ts';
import type { JsonObject } from '#shared/manifest.ts';
import { UsageError } from './run.ts';

/**
 * Reads JSON as a manifest is read, so that a mistake is told by its line. Its error starts with
 * `wanted`, and never quotes the text, which may hold a secret.
 */
export function readObject(text: string, wanted: string): JsonObject {
  const { value, problems } = parseJson(text);
  if (problems.length === 0 && isObject(value)) return value;
  const faults = problems
    .slice(0, 1)
    .map(({ path, message }) => ` ${path === '$' ? 'This' : path} ${message}.`);
  throw new UsageError(`${wanted}${faults.join('')}`);
}

function plainJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Plain JSON goes to the service as it is, so that a script meets the socket's limits. */
export function jsonObject(flag: string): (text: string) => JsonObject {
  return (text) => {
    const value = plainJson(text);
    if (isObject(value)) return value;
    return readObject(text, `${flag} takes a JSON object, such as '{"name": "value"}'.`);
  };
}

import { parseEnv } from 'node:util';
import { isOpaque } from '#electron/manifests/secrets.ts';
import { Refusal } from '#shared/errors.ts';
import type { HostEntry, Value } from '../entry.ts';
import { asPairs } from '../fields.ts';
import { readBytes, textOf } from '../files.ts';
import { fullPath } from './paths.ts';

const MOST_BYTES = 2 ** 20;
const VARIABLE_NAME = /^[A-Za-z_][\w.-]{0,199}$/;
const LONG_WORD = /[\w+=-]{16,}/g;

/** A host fills in no placeholders here. Keys are what such a file is for, under any name. */
function valueOf(name: string, text: string): Value {
  const isSecret = text.match(LONG_WORD)?.some(isOpaque);
  return [isSecret ? { kind: 'secret', name, value: text } : { kind: 'text', text }];
}

function variablesIn(file: string): HostEntry['env'] {
  const bytes = readBytes(file);
  if (!bytes) throw new Refusal('not_found', `Its envFile ${file} does not exist. Check the path.`);
  if (bytes.length > MOST_BYTES) {
    throw new Refusal('too_large', `Its envFile ${file} is larger than the limit of 1 MiB.`);
  }
  const pairs = asPairs(parseEnv(textOf(bytes)), 'envFile');
  if (pairs.some(([name]) => !VARIABLE_NAME.test(name))) {
    throw new Refusal('invalid', `Its envFile ${file} has a line that is not NAME=value. Mend it.`);
  }
  return pairs.map(([name, text]) => [name, valueOf(name, text)]);
}

/**
 * An entry's variables, with those of its `envFile` that it does not set itself. `configFile` is
 * null for a paste, which may be anybody's text, and so never has a file read.
 */
export function readVariables(
  { env, envFile, project }: HostEntry,
  configFile: string | null,
): { env: HostEntry['env']; envFile: string | null } {
  if (!envFile) return { env, envFile: null };
  if (configFile === null) {
    throw new Refusal(
      'invalid',
      'Its envFile is not read for a config that was pasted or uploaded. Put the variables under "env" in its place, or run "braincat host import FILE".',
    );
  }
  const file = fullPath(envFile, 'envFile', project);
  return { env: [...new Map([...variablesIn(file), ...env])], envFile: file };
}

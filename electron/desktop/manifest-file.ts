import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { PickedFile } from '#shared/bridge.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { decodeText } from '#shared/text.ts';

const LIMIT_IN_MIB = LIMITS.manifestBytes / 1024 ** 2;

/** Reads the file that a person picked. The page learns its name, but not its folder. */
export async function readPickedManifest(path: string): Promise<PickedFile> {
  const name = basename(path);

  function unreadable({ code }: NodeJS.ErrnoException): never {
    throw new Refusal(
      'invalid',
      `${name} could not be read (${code}). Check that it is still there and that you may open it.`,
    );
  }

  const stats = await stat(path).catch(unreadable);
  if (!stats.isFile()) {
    throw new Refusal('invalid', `${name} is not a file. Choose a manifest in JSON.`);
  }
  if (stats.size > LIMITS.manifestBytes) {
    throw new Refusal(
      'too_large',
      `${name} is larger than a manifest's limit of ${LIMIT_IN_MIB} MiB. Check that it is the right file, or remove tools from it.`,
    );
  }
  return { name, text: decodeText(await readFile(path).catch(unreadable)) };
}

import type { PickedFile } from '#shared/bridge.ts';
import { Refusal } from '#shared/errors.ts';
import { decodeText } from '#shared/text.ts';

/** Reads a file that a person chose. `remedy` ends the refusal of one that is too large. */
export async function readTextFile(
  file: File,
  mostBytes: number,
  remedy: string,
): Promise<PickedFile> {
  if (file.size > mostBytes) {
    const limit = `${mostBytes / 2 ** 20} MiB`;
    throw new Refusal('too_large', `${file.name} is larger than the limit of ${limit}. ${remedy}`);
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal('invalid', `${file.name} could not be read. Choose a file, not a folder.`);
  });
  return { name: file.name, text: decodeText(new Uint8Array(bytes)) };
}

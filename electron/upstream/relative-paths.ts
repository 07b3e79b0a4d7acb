import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { startsAtFolder } from '#electron/manifests/values.ts';

/** Where a package runner finds what a project has installed. */
const PLACES = ['.', 'node_modules', 'node_modules/.bin'];

/** Whether any of a program's arguments or variables means something in this folder alone. */
export function dependsOnFolder(words: string[], folder: string): boolean {
  const isThere = (word: string): boolean =>
    word !== '' &&
    !isAbsolute(word) &&
    PLACES.some((place) => existsSync(join(folder, place, word)));
  return words.some((word) => startsAtFolder(word) || isThere(word.replace(/^--[\w-]+=/, '')));
}

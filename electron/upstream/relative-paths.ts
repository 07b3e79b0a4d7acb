import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';

/** A file that may be yet to be made. */
const FILE_NAME = /^[\w/\\-]+\.(?:db|duckdb|jsonl?|log|md|sqlite3?|toml|txt|ya?ml)$/;

function isOfFolder(word: string, folder: string): boolean {
  const path = word.replace(/^--[\w-]+=/, '');
  const [first = ''] = path.split(/[\\/]/);
  if (first === '' || isAbsolute(path)) return false;
  if (first.startsWith('.') || FILE_NAME.test(path)) return true;
  // A package runner looks among what the project has installed, and Docker for its Compose file.
  const places = [first, join('node_modules', path), join('node_modules/.bin', path)];
  return word === 'compose' || places.some((place) => existsSync(join(folder, place)));
}

/** Whether any of a program's arguments or variables means something in this folder alone. */
export function dependsOnFolder(words: string[], folder: string): boolean {
  return words.some((word) => isOfFolder(word, folder));
}

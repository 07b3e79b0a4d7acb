import { sep } from 'node:path';
import type { HostFile } from '#shared/contract/hosts.ts';
import { HOSTS } from './known.ts';

type Place = Pick<HostFile, 'host' | 'file'>;

/** The last two steps of a path that another lacks, such as `profiles/work` or `shop/.vscode`. */
function difference(file: string, other: string): string {
  const shared = other.split(sep);
  const own = file.split(sep).filter((step) => !shared.includes(step));
  return own.slice(-2).join(sep);
}

/** A host's first file goes by the host's name. No two of `all` get the same title. */
export function titleOf({ host, file }: Place, all: Place[]): string {
  const { name } = HOSTS[host];
  const [first = file, ...further] = all.flatMap((place) =>
    place.host === host ? place.file : [],
  );
  if (file === first) return name;
  const hint = difference(file, first);
  const isShared = further.some((other) => other !== file && difference(other, first) === hint);
  return `${name} (${hint && !isShared ? hint : file})`;
}

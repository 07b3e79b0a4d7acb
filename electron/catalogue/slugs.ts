/** Leaves a tool's name room, within the 52 characters of `<slug>__<tool>`. */
const LONGEST_STEM = 20;

function stemOf(name: string): string | undefined {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join('-').slice(0, LONGEST_STEM).replace(/-$/, '');
}

/** A short ASCII form of a name, or of `fallback` if it has none, unlike any that `isTaken`. */
export function slugFor(name: string, isTaken: (slug: string) => boolean, fallback = ''): string {
  const stem = stemOf(name) ?? stemOf(fallback) ?? 'server';
  let slug = stem;
  for (let number = 2; isTaken(slug); number += 1) slug = `${stem}-${number}`;
  return slug;
}

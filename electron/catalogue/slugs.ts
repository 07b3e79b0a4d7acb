/** Leaves a tool's name room, within the 52 characters of `<slug>__<tool>`. */
const LONGEST_STEM = 20;

/** A short ASCII form of a name, unlike any that `isTaken`. */
export function slugFor(name: string, isTaken: (slug: string) => boolean): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const stem = (words?.join('-') ?? 'server').slice(0, LONGEST_STEM).replace(/-$/, '');
  let slug = stem;
  for (let number = 2; isTaken(slug); number += 1) slug = `${stem}-${number}`;
  return slug;
}

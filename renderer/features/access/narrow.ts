import type { AccessMatrix } from '#shared/contract/rights.ts';

function withColumns(
  { people, profiles }: AccessMatrix,
  kept: AccessMatrix['profiles'],
): AccessMatrix {
  const columns = kept.map((profile) => profiles.indexOf(profile));
  return {
    profiles: kept,
    people: people.map((person) => ({
      ...person,
      cells: columns.map((column) => person.cells[column] ?? null),
    })),
  };
}

/** Narrows the people, the tool groups or both: whichever have a name that matches. */
export function narrowed(matrix: AccessMatrix, search: string): AccessMatrix | null {
  const matches = ({ name }: { name: string }): boolean =>
    name.toLowerCase().includes(search.trim().toLowerCase());
  const people = matrix.people.filter(matches);
  const profiles = matrix.profiles.filter(matches);
  if (people.length === 0 && profiles.length === 0) return null;
  const rows = people.length > 0 ? { ...matrix, people } : matrix;
  return profiles.length > 0 ? withColumns(rows, profiles) : rows;
}

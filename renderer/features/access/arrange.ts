import type { AccessMatrix } from '#shared/contract/rights.ts';
import { inNameOrder } from '#shared/name-order.ts';

/** Keeps these columns, in this order. */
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

export function ordered(matrix: AccessMatrix): AccessMatrix {
  const people = inNameOrder(matrix.people, ({ name }) => name);
  const profiles = inNameOrder(matrix.profiles, ({ name }) => name);
  return withColumns({ ...matrix, people }, profiles);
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

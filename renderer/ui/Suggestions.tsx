import type { ReactNode } from 'react';

/** For the input whose `list` is this id. Other text may still be typed: a log outlives names. */
export function Suggestions({ id, names }: { id: string; names: string[] }): ReactNode {
  return (
    <datalist id={id}>
      {names.map((name) => (
        <option key={name} value={name} />
      ))}
    </datalist>
  );
}

import type { ReactNode } from 'react';

interface Props {
  name: string;
  size?: number;
  accent?: boolean;
}

export function Monogram({ name, size = 28, accent }: Props): ReactNode {
  const initials = name.match(/(?<![\p{L}\p{M}\p{N}])[\p{L}\p{N}]/gu) ?? ['#'];
  return (
    <span
      className="monogram"
      aria-hidden
      data-accent={accent}
      data-letters={initials.slice(0, 2).join('').toUpperCase()}
      style={{ width: size, height: size, fontSize: size * 0.42 }}
    />
  );
}

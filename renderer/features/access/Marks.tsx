import { Clock, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { RIGHTS } from '#shared/contract/grants.ts';
import type { MatrixCell } from '#shared/contract/rights.ts';
import { RIGHT_NAMES } from '#shared/rights.ts';

export function describeCell(cell: MatrixCell): string {
  const held = RIGHTS.filter((right) => cell[right]);
  const words = held.map((right) => `${RIGHT_NAMES[right]} (${cell[right]})`);
  if (cell.expiresAt) words.push(`expiring ${new Date(cell.expiresAt).toLocaleString()}`);
  return words.join(', ') || 'no rights';
}

/** Each right has its own letter and its own place, and a direct one is filled. */
export function Marks({ cell }: { cell: MatrixCell }): ReactNode {
  return (
    <>
      {RIGHTS.filter((right) => cell[right]).map((right) => (
        <span
          key={right}
          className="mark"
          data-right={right}
          data-origin={cell[right]}
          data-letter={RIGHT_NAMES[right].charAt(0)}
        />
      ))}
      {cell.expiresAt && <Clock size={12} className="expiring" />}
    </>
  );
}

const KEYS: [label: string, cell: MatrixCell][] = [
  ['Use', { use: 'direct' }],
  ['Manage', { manage: 'direct' }],
  ['Share', { share: 'direct' }],
  ['Outlined: inherited from a group, all members or the admin role', { use: 'inherited' }],
];

export function Legend({ hasUnseen }: { hasUnseen: boolean }): ReactNode {
  return (
    <ul className="access-legend" aria-label="Legend">
      {KEYS.map(([label, cell]) => (
        <li key={label}>
          <Marks cell={cell} /> {label}
        </li>
      ))}
      <li>
        <Clock size={12} className="expiring" /> Expires
      </li>
      {hasUnseen && (
        <li>
          <EyeOff size={12} /> Needs Share to see
        </li>
      )}
    </ul>
  );
}

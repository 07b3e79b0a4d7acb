import { Ban, EyeOff } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactNode, useState } from 'react';
import type { AccessMatrix, MatrixPerson, MatrixProfile } from '#shared/contract/rights.ts';
import type { Question } from './ExplainDialog.tsx';
import { describeCell, Marks } from './Marks.tsx';

interface Props {
  matrix: AccessMatrix;
  onAsk: (question: Question) => void;
}

const ROWS_AT_ONCE = 25;

const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The matrix is one tab stop. That stop moves in the DOM, so that a key redraws no cell. */
function moveFocus(event: KeyboardEvent<HTMLButtonElement>): void {
  const move = MOVES[event.key];
  const cell = event.currentTarget.closest('td');
  const row = cell?.closest('tr');
  const table = row?.closest('table');
  if (!move || !cell || !row || !table) return;
  event.preventDefault();
  const neighbour = table.rows[row.rowIndex + move[0]]?.cells[cell.cellIndex + move[1]];
  const button = neighbour?.querySelector('button');
  if (!button) return;
  table.querySelector('[tabindex="0"]')?.setAttribute('tabindex', '-1');
  button.tabIndex = 0;
  button.focus();
}

function Disabled(): ReactNode {
  return (
    <small>
      <Ban size={11} /> disabled
    </small>
  );
}

interface RowProps extends Pick<Props, 'onAsk'> {
  person: MatrixPerson;
  profiles: MatrixProfile[];
  isFirst: boolean;
}

const Row = memo(function Row({ person, profiles, isFirst, onAsk }: RowProps): ReactNode {
  return (
    <tr data-off={person.disabled || undefined}>
      <th scope="row" title={person.name}>
        <span>{person.name}</span>
        {person.disabled ? <Disabled /> : <small>{person.role}</small>}
      </th>
      {profiles.map((profile, column) => {
        const cell = person.cells[column];
        const label = `${person.name} on ${profile.name}: ${cell ? describeCell(cell) : 'not yours to see'}`;
        return (
          <td key={profile.id} data-off={!profile.enabled || undefined}>
            <button
              type="button"
              title={label}
              aria-label={label}
              tabIndex={isFirst && column === 0 ? 0 : -1}
              onKeyDown={moveFocus}
              onClick={() => onAsk({ user: person.id, profile: profile.id })}
            >
              {cell ? <Marks cell={cell} /> : <EyeOff size={12} className="unseen" />}
            </button>
          </td>
        );
      })}
    </tr>
  );
});

function Grid({ matrix: { people, profiles }, onAsk }: Props): ReactNode {
  // Ten thousand cells take seconds to draw, so rows are added as their end comes into view.
  const [drawn, setDrawn] = useState(ROWS_AT_ONCE);
  function watchEnd(end: HTMLDivElement): () => void {
    const observer = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) setDrawn(drawn + ROWS_AT_ONCE);
    });
    observer.observe(end);
    return () => observer.disconnect();
  }

  return (
    <div className="matrix">
      <table
        aria-label="Rights of each person on each tool group"
        aria-rowcount={people.length + 1}
      >
        <thead>
          <tr>
            <th scope="col">Person</th>
            {profiles.map(({ id, name, enabled, environment }) => (
              <th key={id} scope="col" title={name}>
                <span>{name}</span>
                {enabled ? <small>{environment?.name}</small> : <Disabled />}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {people.slice(0, drawn).map((person, row) => (
            <Row
              key={person.id}
              person={person}
              profiles={profiles}
              isFirst={row === 0}
              onAsk={onAsk}
            />
          ))}
        </tbody>
      </table>
      {drawn < people.length && <div className="matrix-end" ref={watchEnd} />}
    </div>
  );
}

export const Matrix = memo(Grid);

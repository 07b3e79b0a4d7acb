import { useState } from 'react';

interface Rows<T> {
  keyAt: (position: number) => string;
  add: (item: T) => void;
  edit: (position: number, patch: Partial<T>) => void;
  remove: (position: number) => void;
  swap: (position: number, other: number) => void;
}

/** Edits a list. Some fields hold what is typed in them, so they start afresh when rows move. */
export function useRows<T>(items: T[], onChange: (items: T[]) => void): Rows<T> {
  const [arrangement, setArrangement] = useState(0);
  function rearrange(next: T[]): void {
    setArrangement(arrangement + 1);
    onChange(next);
  }
  return {
    keyAt: (position) => `${arrangement} ${position}`,
    add: (item) => onChange([...items, item]),
    edit: (position, patch) =>
      onChange(items.with(position, { ...(items[position] as T), ...patch })),
    remove: (position) => rearrange(items.toSpliced(position, 1)),
    swap: (position, other) =>
      rearrange(items.with(position, items[other] as T).with(other, items[position] as T)),
  };
}

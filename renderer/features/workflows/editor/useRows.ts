import { useState } from 'react';

interface Rows<T> {
  keyAt: (position: number) => number | undefined;
  add: (item: T) => void;
  edit: (position: number, patch: Partial<T>) => void;
  remove: (position: number) => void;
  swap: (position: number, other: number) => void;
}

function swapped<T>(items: T[], one: number, other: number): T[] {
  return items.with(one, items[other] as T).with(other, items[one] as T);
}

/** Edits a list. A row keeps its key as it moves, and with it the focus and what is being typed. */
export function useRows<T>(items: T[], onChange: (items: T[]) => void): Rows<T> {
  const [keys, setKeys] = useState([...items.keys()]);
  const unusedKey = Math.max(-1, ...keys) + 1;
  // Someone else's change has replaced the list.
  if (keys.length !== items.length) setKeys(items.map((_, position) => unusedKey + position));

  return {
    keyAt: (position) => keys[position],
    add(item) {
      setKeys([...keys, unusedKey]);
      onChange([...items, item]);
    },
    edit(position, patch) {
      onChange(items.with(position, { ...(items[position] as T), ...patch }));
    },
    remove(position) {
      setKeys(keys.toSpliced(position, 1));
      onChange(items.toSpliced(position, 1));
    },
    swap(position, other) {
      setKeys(swapped(keys, position, other));
      onChange(swapped(items, position, other));
    },
  };
}

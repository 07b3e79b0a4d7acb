import { useDebouncedValue } from '@mantine/hooks';
import { type ChangeEvent, useState } from 'react';

const SETTLE_MS = 250;

export interface FilterState<Values> {
  values: Values;
  /** The values once typing has paused. */
  settled: Values;
  field: (name: keyof Values) => {
    value: string;
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLSelectElement>) => void;
  };
  clear: () => void;
}

export function useFilters<Values extends Record<keyof Values, string>>(
  none: Values,
): FilterState<Values> {
  const [values, setValues] = useState(none);
  const [settled] = useDebouncedValue(values, SETTLE_MS);
  return {
    values,
    settled,
    field: (name) => ({
      value: values[name],
      onChange: ({ target }) => setValues({ ...values, [name]: target.value }),
    }),
    clear: () => setValues(none),
  };
}

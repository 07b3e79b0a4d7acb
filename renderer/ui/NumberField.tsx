import { TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { asText } from './as-text.ts';
import { useTypedText } from './useTypedText.ts';

const NUMBER = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?$/i;
const NOT_A_NUMBER = 'Enter a number such as 1000 or 2.5, with no commas or spaces.';

interface Props extends Omit<TextInputProps, 'value' | 'onChange'> {
  value: unknown;
  /** Gets text that is no number as it is, and undefined for none. */
  onChange: (value: number | string | undefined) => void;
}

function read(text: string): number | string | undefined {
  return NUMBER.test(text.trim()) ? Number(text) : text.trim() || undefined;
}

/** Mantine's own drops the keys that it does not expect, which makes `1e-6` into `-16`. */
export function NumberField({ value, onChange, error, ...input }: Props): ReactNode {
  const [text, keep] = useTypedText(value, (shown) => (shown === undefined ? '' : asText(shown)));
  // A Workflow's step may refer to a number.
  const problem = typeof value === 'string' && !value.includes('{{') ? NOT_A_NUMBER : '';
  return (
    <TextInput
      {...input}
      ref={(element) => element?.setCustomValidity(problem)}
      inputMode="decimal"
      value={text}
      error={problem || error}
      onChange={({ target }) => {
        keep(target.value, read(target.value));
        onChange(read(target.value));
      }}
    />
  );
}

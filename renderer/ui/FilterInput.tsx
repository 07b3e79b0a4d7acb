import { TextInput, type TextInputProps } from '@mantine/core';
import { Search } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props extends Omit<TextInputProps, 'onChange'> {
  value: string;
  onChange: (text: string) => void;
}

/** Narrows a list as one types. */
export function FilterInput({ onChange, ...input }: Props): ReactNode {
  return (
    <TextInput
      type="search"
      leftSection={<Search size={14} />}
      onChange={(event) => onChange(event.target.value)}
      // Enter would send the form that the list stands in.
      onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      {...input}
    />
  );
}

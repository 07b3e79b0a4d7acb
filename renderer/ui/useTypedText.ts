import { useState } from 'react';

/**
 * The text of a field whose value is read from it. What was typed stays, even half-way to a value,
 * until the value is changed from elsewhere.
 */
export function useTypedText(
  value: unknown,
  format: (value: unknown) => string,
): [text: string, keep: (text: string, value: unknown) => void] {
  const [typed, setTyped] = useState<{ text: string; means: string }>();
  const formatted = format(value);
  return [
    typed?.means === formatted ? typed.text : formatted,
    (text, next) => setTyped({ text, means: format(next) }),
  ];
}

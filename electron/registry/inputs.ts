import type { EntryField } from '#shared/contract/registry.ts';
import type { EntryInput, Variable } from './entry.ts';

export const PLACEHOLDER = /\$?\{([\w.-]{1,100})\}/g;

/** Many entries ask for a key without marking it as secret. */
const NAMES_CREDENTIAL = /auth(?!or(?![iI]))|key|token|secret|passw|credential/i;

/** What an input of the registry comes to: fixed text, or a value to ask for, after a prefix. */
export type Asked = string | { field: EntryField; prefix?: string };

export function fieldFor(label: string, variable: Partial<Variable>): EntryField {
  const secret = variable.isSecret ?? NAMES_CREDENTIAL.test(label);
  return {
    key: label.replace(/^-+/, '').replace(/^\W|[^\w.-]/g, '_') || 'value',
    hint: variable.description ?? '',
    required: variable.isRequired ?? false,
    secret,
    default: secret ? '' : (variable.default ?? ''),
    choices: secret ? [] : (variable.choices ?? []),
  };
}

export function readInput(label: string, input: EntryInput): Asked {
  const { value, variables } = input;
  if (!value) return { field: fieldFor(label, input) };
  const [first] = value.matchAll(PLACEHOLDER);
  if (!first) return value;

  const [placeholder, name = ''] = first;
  const whole = fieldFor(label, input);
  // A manifest can put text only before a value, so any other form is asked for whole.
  if (first.index + placeholder.length < value.length) {
    const hidesSecret = Object.values(variables ?? {}).some(({ isSecret }) => isSecret);
    const hint = `${whole.hint} In the form ${value}`.trim();
    return { field: { ...whole, hint, secret: whole.secret || hidesSecret } };
  }
  const own = fieldFor(name, variables?.[name] ?? {});
  const field = {
    ...own,
    hint: own.hint || whole.hint,
    required: own.required || whole.required,
    secret: own.secret || whole.secret,
  };
  return { field, prefix: value.slice(0, first.index) || undefined };
}

import { sendsCredential } from '#electron/manifests/values.ts';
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
  if (!value) {
    const field = fieldFor(label, input);
    if (!/^authorization$/i.test(label)) return { field };
    const hint = `${field.hint} (Sent as typed: include any scheme, such as "Bearer".)`.trim();
    return { field: { ...field, hint } };
  }
  const [first] = value.matchAll(PLACEHOLDER);
  if (!first) {
    // A key written out in a public entry can only be an example of one.
    const isExample = input.isSecret === true || sendsCredential('headers', label, value);
    return isExample ? { field: fieldFor(label, { ...input, isSecret: true }) } : value;
  }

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

import { z } from 'zod';
import { isQuotable } from '#electron/manifests/json.ts';
import { spellingHint } from '#electron/manifests/spelling.ts';

type Issue<Code = z.core.$ZodIssue['code']> = Extract<z.core.$ZodRawIssue, { code: Code }>;

const FIELDS_IN_A_MESSAGE = 3;

const TYPES: Record<string, string> = {
  string: 'a string',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};

const TIME_WANTED = 'must be a time with its zone, such as 2030-01-31T17:00:00Z';

function choice(values: readonly unknown[]): string {
  return `must be ${values.length > 1 ? 'one of ' : ''}${values.join(', ')}`;
}

function bound(origin: string, comparison: string, limit: number | bigint): string {
  const amount = `${comparison} ${limit.toLocaleString('en')}`;
  if (origin === 'array') return `must have ${amount} ${limit === 1 ? 'entry' : 'entries'}`;
  return origin === 'string' ? `must be ${amount} characters` : `must be ${amount}`;
}

function tooSmall({ origin, minimum, inclusive }: Issue<'too_small'>): string {
  if (minimum === 1 && (origin === 'string' || origin === 'array')) return 'must not be empty';
  return bound(origin, inclusive === false ? 'more than' : 'at least', minimum);
}

function unknownFields({ keys, inst }: Issue<'unrecognized_keys'>): string {
  const known = inst instanceof z.ZodObject ? Object.keys(inst.shape) : [];
  const shown = keys.slice(0, FIELDS_IN_A_MESSAGE);
  const names = shown.map((key) => (isQuotable(key) ? JSON.stringify(key) : '"…"')).join(', ');
  const more = keys.length > shown.length ? ` and ${keys.length - shown.length} more` : '';
  const fields = keys.length === 1 ? 'the unknown field' : 'the unknown fields';
  return `has ${fields} ${names}${more}; ${spellingHint(shown, known)}`;
}

/**
 * Words a fault for which its schema has no message of its own, to follow the field's path.
 * It quotes no value, since that may be a secret.
 */
export function wordIssue(issue: Issue): string {
  if (issue.input === undefined) return 'is required';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPES[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return choice(issue.values);
    case 'too_small':
      return tooSmall(issue);
    case 'too_big':
      return bound(
        issue.origin,
        issue.inclusive === false ? 'less than' : 'at most',
        issue.maximum,
      );
    case 'unrecognized_keys':
      return unknownFields(issue);
    default:
      if (issue.code === 'invalid_format' && issue.format === 'datetime') return TIME_WANTED;
      if (Array.isArray(issue.options)) return choice(issue.options);
      return 'is not in a form that this field takes';
  }
}

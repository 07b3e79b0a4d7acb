import type { FuncKeywordDefinition, ValidateFunction } from 'ajv';
import type { JsonObject, Problem } from '#shared/manifest.ts';
import { dialectOf, toProblem } from './dialects.ts';
import { canonicalJson } from './fingerprint.ts';
import { collect, MOST_PROBLEMS } from './problems.ts';
import { REFERENCE_KEYWORDS, subschemas } from './subschemas.ts';
import { OutOfTime, withinTime } from './time-limit.ts';

const COMPILE_MILLISECONDS = 5000;
const CHECK_MILLISECONDS = 500;

/** Without these, a check takes time in proportion to the schema's size times the value's. */
const UNBOUNDED_KEYWORDS = ['pattern', 'patternProperties', ...REFERENCE_KEYWORDS];
const MOST_UNTIMED_SUBSCHEMAS = 200;

const UNIQUE_ITEMS: FuncKeywordDefinition = {
  keyword: 'uniqueItems',
  type: 'array',
  errors: false,
  error: { message: 'must not hold the same item twice' },
  validate: (unique: unknown, items: unknown[]) =>
    unique !== true || new Set(items.map(canonicalJson)).size === items.length,
};

/**
 * Makes the check of values against an untrusted schema. Neither step throws or changes its input:
 * a value that cannot be checked, or not in time, has a problem. Paths start at `$`.
 */
export function compileCheck(schema: JsonObject): (value: unknown) => Problem[] {
  try {
    const { validate, timed } = withinTime(COMPILE_MILLISECONDS, () => compile(schema));
    return (value) => check(validate, timed, value);
  } catch {
    return () => [{ path: '$', message: 'cannot be checked, because its schema is not usable' }];
  }
}

function compile(original: JsonObject): { validate: ValidateFunction; timed: boolean } {
  const dialect = dialectOf(original);
  if (!dialect) throw new Error('Unsupported dialect');
  const schema = structuredClone(original);
  const parts = subschemas(schema, '$').map((part) => part.schema);
  parts.forEach(removeAjvQuirks);
  // An instance each: schemas cannot meet through an `$id`, and nothing outlives its check.
  const validate = dialect.createAjv({ meta: false }).addKeyword(UNIQUE_ITEMS).compile(schema);
  const timed =
    parts.length > MOST_UNTIMED_SUBSCHEMAS ||
    parts.some((part) => UNBOUNDED_KEYWORDS.some((keyword) => keyword in part));
  return { validate, timed };
}

/** Rewrites what is legal JSON Schema but means something else to Ajv. */
function removeAjvQuirks(schema: JsonObject): void {
  // The check would return a promise, which is truthy whatever the value.
  delete schema.$async;
  if (schema.nullable !== true || schema.type === undefined) delete schema.nullable;
  if (Array.isArray(schema.enum) && schema.enum.length === 0) {
    delete schema.enum;
    schema.not = {};
  }
}

function check(validate: ValidateFunction, timed: boolean, value: unknown): Problem[] {
  try {
    const fits = timed ? withinTime(CHECK_MILLISECONDS, () => validate(value)) : validate(value);
    if (fits) return [];
  } catch (error) {
    const cause =
      error instanceof OutOfTime
        ? `its schema took longer than the limit of ${CHECK_MILLISECONDS} ms`
        : 'it or its schema recurses too deeply';
    return [{ path: '$', message: `cannot be checked, because ${cause}` }];
  }
  const errors = (validate.errors ?? []).slice(0, MOST_PROBLEMS + 1);
  validate.errors = null;
  return collect(errors.map((error) => toProblem(error, value, '$')));
}

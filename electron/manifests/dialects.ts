import { Ajv, type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import type { JsonObject, Problem } from '#shared/manifest.ts';
import { childPath, member, pointerKeys } from './json.ts';
import { once } from './time-limit.ts';

export interface Dialect {
  name: string;
  createAjv(options: Options): Ajv;
  /** Checks a schema against the dialect's own. Compiled on first use. */
  metaCheck(): ValidateFunction;
}

const TOLERANT: Options = {
  strict: false,
  validateFormats: false,
  validateSchema: false,
  allErrors: true,
  ownProperties: true,
  logger: false,
  inlineRefs: false,
  code: { optimize: false, regExp: Object.assign(toRegExp.bind(null), { code: 'toRegExp' }) },
};

/** Many real patterns, such as `[\w\_]`, are legal only without the `u` flag. */
export function toRegExp(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'u');
  } catch {
    return new RegExp(pattern);
  }
}

/** Ajv copies all its errors at each failed `$ref`, so thousands of mistakes would take minutes. */
function appendErrorsInPlace(source: string): string {
  return source.replace(
    /vErrors\.concat\(([\w.]+)\)/g,
    '$1.reduce((all, error) => (all.push(error), all), vErrors)',
  );
}

function dialect(name: string, id: string, Class: new (options: Options) => Ajv): Dialect {
  function createAjv(options: Options): Ajv {
    // Ajv rejects the unknown keyword `id`, and its `uniqueItems` takes quadratic time.
    return new Class({ ...TOLERANT, ...options }).removeKeyword('id').removeKeyword('uniqueItems');
  }
  // Only the meta-schema's code is rewritten: it holds no text from a manifest.
  const code = { ...TOLERANT.code, process: appendErrorsInPlace };
  return { name, createAjv, metaCheck: once(() => createAjv({ code }).compile({ $ref: id })) };
}

const DRAFT_07 = dialect('draft-07', 'http://json-schema.org/draft-07/schema', Ajv);
const DRAFT_2019 = dialect('2019-09', 'https://json-schema.org/draft/2019-09/schema', Ajv2019);
const DRAFT_2020 = dialect('2020-12', 'https://json-schema.org/draft/2020-12/schema', Ajv2020);

const DIALECTS = new Map([
  ['draft-07', DRAFT_07],
  ['draft/2019-09', DRAFT_2019],
  ['draft/2020-12', DRAFT_2020],
]);

/** The dialect that a schema declares, or undefined if that one is not supported. */
export function dialectOf({ $schema }: JsonObject): Dialect | undefined {
  if ($schema === undefined) return DRAFT_2020;
  if (typeof $schema !== 'string') return undefined;
  return DIALECTS.get(/^https?:\/\/json-schema\.org\/(.+)\/schema#?$/.exec($schema)?.[1] ?? '');
}

/** Words one of Ajv's errors about `value`, which stands at `root`. It quotes none of the value. */
export function toProblem(error: ErrorObject, value: unknown, root: string): Problem {
  let path = root;
  let current = value;
  for (const key of pointerKeys(error.instancePath)) {
    path = childPath(path, Array.isArray(current) ? Number(key) : key);
    current = member(current, key);
  }
  const params: JsonObject = error.params;
  const unwanted = params.additionalProperty ?? params.unevaluatedProperty;
  if (typeof unwanted === 'string') {
    return { path: childPath(path, unwanted), message: 'is not a known field' };
  }
  if (error.keyword === 'required') {
    return { path: childPath(path, String(params.missingProperty)), message: 'is required' };
  }
  if (error.keyword === 'type') {
    return { path, message: `must be ${[params.type].flat().join(' or ')}` };
  }
  if (Array.isArray(params.allowedValues) && params.allowedValues.length <= 20) {
    const allowed = params.allowedValues.map((choice) => JSON.stringify(choice));
    return { path, message: `must be one of ${allowed.join(', ')}` };
  }
  return { path, message: error.message ?? 'does not fit the schema' };
}

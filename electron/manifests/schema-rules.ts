import { LIMITS } from '#shared/limits.ts';
import type { JsonObject } from '#shared/manifest.ts';
import { type Dialect, dialectOf, toProblem, toRegExp } from './dialects.ts';
import { childPath, isObject, jsonBytes } from './json.ts';
import { largerThan, type Problems } from './problems.ts';
import { followPointer, REFERENCE_KEYWORDS, type Subschema, subschemas } from './subschemas.ts';

/** What is wrong with a schema itself. Nothing is compiled, so even hundreds of them are quick. */
export function* schemaProblems(schema: unknown, path: string): Problems {
  if (!isObject(schema)) {
    yield { path, message: schema === undefined ? 'is required' : 'must be a JSON Schema object' };
    return;
  }
  if (jsonBytes(schema) > LIMITS.schemaBytes) {
    yield { path, message: `${largerThan(LIMITS.schemaBytes)} for a schema` };
    return;
  }
  const dialect = dialectOf(schema);
  if (dialect) {
    yield* dialectProblems(dialect, schema, path);
  } else {
    const message = 'must name JSON Schema draft-07, 2019-09 or 2020-12, or be left out';
    yield { path: `${path}.$schema`, message };
  }
  const parts = subschemas(schema, path);
  const anchors = new Set(parts.flatMap((part) => anchorsOf(part.schema)));
  for (const part of parts) {
    yield* referenceProblems(part, anchors);
    yield* patternProblems(part);
  }
}

/** The same, for a schema that has to describe an object. */
export function* objectSchemaProblems(schema: unknown, path: string): Problems {
  const typePath = `${path}.type`;
  const describesOther = isObject(schema) && schema.type !== 'object';
  if (describesOther) yield { path: typePath, message: 'must be "object"' };
  for (const problem of schemaProblems(schema, path)) {
    if (problem.path !== typePath) yield problem;
  }
}

function* dialectProblems(dialect: Dialect, schema: JsonObject, root: string): Problems {
  const check = dialect.metaCheck();
  if (check(schema)) return;
  // One mistake fails every alternative of the meta-schema; the first says it best.
  const reported = new Set<string>();
  for (const error of check.errors ?? []) {
    const { path, message } = toProblem(error, schema, root);
    if (reported.has(path) || error.keyword === 'anyOf') continue;
    reported.add(path);
    yield { path, message: `${message} in JSON Schema ${dialect.name}` };
  }
}

function anchorsOf({ $anchor, $dynamicAnchor, $id }: JsonObject): unknown[] {
  const names = [$anchor, $dynamicAnchor].filter((name) => typeof name === 'string');
  return [$id, ...names.map((name) => `#${name}`)];
}

function* referenceProblems(
  { schema, path, resource }: Subschema,
  anchors: Set<unknown>,
): Problems {
  for (const keyword of REFERENCE_KEYWORDS) {
    const reference = schema[keyword];
    if (typeof reference !== 'string') continue;
    const at = `${path}.${keyword}`;
    const target = followPointer(reference, resource)?.value;
    if (!reference.startsWith('#')) {
      yield { path: at, message: 'must be local, starting with #; nothing is ever fetched' };
    } else if (!isObject(target) && typeof target !== 'boolean' && !anchors.has(reference)) {
      yield { path: at, message: 'points at nothing in this schema' };
    }
  }
}

function* patternProblems({ schema, path }: Subschema): Problems {
  const message = 'is not a valid regular expression';
  if (typeof schema.pattern === 'string' && !isPattern(schema.pattern)) {
    yield { path: `${path}.pattern`, message };
  }
  if (!isObject(schema.patternProperties)) return;
  for (const pattern of Object.keys(schema.patternProperties)) {
    if (isPattern(pattern)) continue;
    yield { path: childPath(`${path}.patternProperties`, pattern), message };
  }
}

function isPattern(pattern: string): boolean {
  try {
    // Each Unicode property is slow to build, and has the syntax of any other class.
    toRegExp(pattern.replace(/\\[pP]\{[\w=]{1,60}\}/g, '\\w'));
    return true;
  } catch {
    return false;
  }
}

import type { JsonObject } from '#shared/manifest.ts';
import { childPath, children, isObject, member, pointerKeys } from './json.ts';

export interface Subschema {
  schema: JsonObject;
  path: string;
  /** What `#` means here: the nearest schema with an `$id`, or else the root. */
  resource: { schema: JsonObject; path: string };
}

export const REFERENCE_KEYWORDS = ['$ref', '$dynamicRef', '$recursiveRef'];

/** Keywords whose value is a schema, or a list of them. */
const APPLICATORS = new Set([
  'additionalItems',
  'additionalProperties',
  'allOf',
  'anyOf',
  'contains',
  'else',
  'if',
  'items',
  'not',
  'oneOf',
  'prefixItems',
  'propertyNames',
  'then',
  'unevaluatedItems',
  'unevaluatedProperties',
]);

/** Keywords whose value maps names, which are not keywords, to schemas. */
const SCHEMA_MAPS = new Set([
  '$defs',
  'definitions',
  'dependencies',
  'dependentSchemas',
  'patternProperties',
  'properties',
]);

/** Every schema within a schema, once each: under a keyword, or wherever a reference points. */
export function subschemas(root: JsonObject, rootPath: string): Subschema[] {
  const found = new Map<JsonObject, Subschema>();

  function add(schema: unknown, path: string, outer: Subschema['resource']): void {
    if (!isObject(schema) || found.has(schema)) return;
    const isResource = typeof schema.$id === 'string' && /^[^#]/.test(schema.$id);
    found.set(schema, { schema, path, resource: isResource ? { schema, path } : outer });
  }

  add(root, rootPath, { schema: root, path: rootPath });
  // A Map's iterator goes on to the entries that are added on the way.
  for (const { schema, path, resource } of found.values()) {
    for (const [keyword, value] of Object.entries(schema)) {
      if (SCHEMA_MAPS.has(keyword) || (APPLICATORS.has(keyword) && Array.isArray(value))) {
        for (const [key, child] of children(value)) {
          add(child, childPath(`${path}.${keyword}`, key), resource);
        }
      } else if (APPLICATORS.has(keyword)) {
        add(value, `${path}.${keyword}`, resource);
      } else if (REFERENCE_KEYWORDS.includes(keyword) && typeof value === 'string') {
        const target = followPointer(value, resource);
        if (target) add(target.value, target.path, resource);
      }
    }
  }
  return [...found.values()];
}

/** What a reference such as `#/$defs/page` points at; undefined for any other kind. */
export function followPointer(
  reference: string,
  resource: Subschema['resource'],
): { value: unknown; path: string } | undefined {
  if (!/^#(?:\/|$)/.test(reference)) return undefined;
  let keys: string[];
  try {
    keys = reference === '#/' ? [] : pointerKeys(decodeURIComponent(reference.slice(1)));
  } catch {
    return undefined;
  }
  return {
    value: keys.reduce<unknown>(member, resource.schema),
    path: keys.reduce<string>(childPath, resource.path),
  };
}

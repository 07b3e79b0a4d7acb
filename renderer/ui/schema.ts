import type { JsonObject } from '#shared/manifest.ts';

/** Schemas come from servers and may refer to themselves, so every walk here is bounded. */
const MAX_DEPTH = 3;
const MAX_PARAMETERS = 300;
const MAX_ALTERNATIVES = 8;

export interface Parameter {
  name: string;
  required: boolean;
  schema: JsonObject;
}

function asObject(value: unknown): JsonObject {
  return typeof value === 'object' && value !== null ? (value as JsonObject) : {};
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asString(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** Follows one local `$ref`. */
export function resolve(value: unknown, root: JsonObject): JsonObject {
  const schema = asObject(value);
  const pointer = asString(schema.$ref);
  if (!pointer?.startsWith('#/')) return schema;
  const steps = pointer
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  return { ...steps.reduce((parent, step) => asObject(parent[step]), root), ...schema };
}

export function propertiesOf(value: unknown, root: JsonObject): Parameter[] {
  const { properties, required } = resolve(value, root);
  return Object.entries(asObject(properties)).map(([name, schema]) => ({
    name,
    required: asList(required).includes(name),
    schema: resolve(schema, root),
  }));
}

/** Every parameter, nested ones as `edits[].oldText`. `isPartial` says that some were left out. */
export function parametersOf(root: JsonObject): { parameters: Parameter[]; isPartial: boolean } {
  const parameters: Parameter[] = [];
  let isPartial = false;

  function collect(parent: unknown, prefix: string, depth: number): void {
    for (const property of propertiesOf(parent, root)) {
      if (depth > MAX_DEPTH || parameters.length >= MAX_PARAMETERS) {
        isPartial = true;
        return;
      }
      const name = prefix + property.name;
      parameters.push({ ...property, name });
      collect(property.schema, `${name}.`, depth + 1);
      collect(property.schema.items, `${name}[].`, depth + 1);
    }
  }
  collect(root, '', 1);
  return { parameters, isPartial };
}

export function typeName(value: unknown, root: JsonObject, depth = 1): string {
  const schema = resolve(value, root);
  const alternatives = asList(schema.anyOf ?? schema.oneOf);
  if (depth > MAX_DEPTH || alternatives.length > MAX_ALTERNATIVES) return '…';
  if (schema.type === 'array') {
    const item = typeName(schema.items, root, depth + 1);
    return item.includes('|') ? `(${item})[]` : `${item}[]`;
  }
  const names = schema.type
    ? [schema.type].flat()
    : alternatives.map((one) => typeName(one, root, depth + 1));
  return [...new Set(names)].filter((name) => typeof name === 'string').join(' | ') || 'any';
}

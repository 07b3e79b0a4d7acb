import type { ReactNode } from 'react';
import { SchemaForm } from '#renderer/ui/SchemaForm.tsx';
import type { WorkflowInput } from '#shared/contract/workflows.ts';
import type { JsonObject } from '#shared/manifest.ts';

interface Props {
  inputs: WorkflowInput[];
  value: JsonObject;
  onChange: (value: JsonObject) => void;
}

export function InputValues({ inputs, value, onChange }: Props): ReactNode {
  const properties = Object.fromEntries(inputs.map(({ name, ...schema }) => [name, schema]));
  const required = inputs.filter((input) => input.default === undefined).map(({ name }) => name);
  return <SchemaForm schema={{ properties, required }} value={value} onChange={onChange} />;
}

/** An input of an earlier version has no field in which to clear it. */
export function declaredOnly(inputs: WorkflowInput[], values: JsonObject): JsonObject {
  const entries = Object.entries(values);
  return Object.fromEntries(entries.filter(([key]) => inputs.some(({ name }) => name === key)));
}

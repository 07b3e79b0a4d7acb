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

import { Checkbox, Select, Stack, TagsInput, Textarea } from '@mantine/core';
import { type ChangeEvent, type KeyboardEvent, type ReactNode, useState } from 'react';
import type { JsonObject } from '#shared/manifest.ts';
import { NumberField } from './NumberField.tsx';
import { asList, asString, type Parameter, propertiesOf, resolve } from './schema.ts';
import { ServerText } from './ServerText.tsx';
import { asText } from './as-text.ts';
import { useTypedText } from './useTypedText.ts';

interface Props {
  schema: JsonObject;
  value: JsonObject;
  onChange: (value: JsonObject) => void;
  /** What the service found wrong with a property. */
  errorOf?: (name: string) => string | undefined;
}

/** One field for each property. An empty field is left out of the value; the service validates. */
export function SchemaForm({ schema, value, onChange, errorOf }: Props): ReactNode {
  const properties = propertiesOf(schema, schema);
  if (properties.length === 0) return null;

  function set(name: string, next: unknown): void {
    const entries = Object.entries({ ...value, [name]: next });
    onChange(Object.fromEntries(entries.filter(([, entry]) => entry !== undefined)));
  }
  return (
    <Stack>
      {properties.map((property) => (
        <Field
          key={property.name}
          {...property}
          root={schema}
          error={errorOf?.(property.name)}
          value={Object.hasOwn(value, property.name) ? value[property.name] : undefined}
          onChange={(next) => set(property.name, next)}
        />
      ))}
    </Stack>
  );
}

interface ValueProps {
  value: unknown;
  error?: string;
  onChange: (value: unknown) => void;
}

/** Any string may hold line breaks, which a one-line input would drop. Shift+Enter types one. */
function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

function Field({
  name,
  required,
  schema,
  root,
  value,
  error,
  onChange,
}: Parameter & ValueProps & { root: JsonObject }): ReactNode {
  const [wasUnset] = useState(value === undefined);
  const description = asString(schema.description);
  const labels = {
    label: <ServerText>{asString(schema.title) ?? name}</ServerText>,
    description: description && <ServerText>{description}</ServerText>,
    error,
  };
  const common = {
    ...labels,
    withAsterisk: required,
    placeholder: 'default' in schema ? asText(schema.default) : undefined,
  };
  const choices = asList(schema.enum);

  if (choices.length > 0) {
    return (
      <Select
        {...common}
        data={choices.map((choice, index) => ({ value: String(index), label: asText(choice) }))}
        value={
          value === undefined
            ? null
            : String(choices.findIndex((choice) => asText(choice) === asText(value)))
        }
        allowDeselect={!required}
        onChange={(index) => onChange(index === null ? undefined : choices[Number(index)])}
      />
    );
  }
  if (schema.type === 'string') {
    return (
      <Textarea
        {...common}
        autosize
        maxRows={8}
        onKeyDown={submitOnEnter}
        value={asString(value) ?? ''}
        onChange={(event) => onChange(event.target.value || undefined)}
      />
    );
  }
  if (schema.type === 'number' || schema.type === 'integer') {
    return <NumberField {...common} value={value} onChange={onChange} />;
  }
  if (schema.type === 'boolean' && required) {
    // An untouched checkbox would look like "no" and send nothing.
    return (
      <Field
        {...{ name, required, root, value, error, onChange }}
        schema={{ ...schema, enum: [true, false] }}
      />
    );
  }
  if (schema.type === 'boolean') {
    return (
      <Checkbox
        {...labels}
        checked={(value ?? schema.default) === true}
        onChange={({ target: { checked } }) =>
          onChange(wasUnset && checked === schema.default ? undefined : checked)
        }
      />
    );
  }
  if (schema.type === 'array' && resolve(schema.items, root).type === 'string') {
    return (
      <TagsInput
        {...common}
        placeholder="Type a value, then press Enter"
        splitChars={[]}
        allowDuplicates
        value={asList(value).map(asText)}
        onChange={(list) => onChange(list.length > 0 ? list : undefined)}
      />
    );
  }
  return <JsonField {...common} value={value} onChange={onChange} />;
}

const NOT_JSON = 'Enter JSON, such as {"name": "value"} or [1, 2].';

/** Null for text that is not JSON. */
function readJson(text: string): { value: unknown } | null {
  try {
    return { value: text.trim() ? JSON.parse(text) : undefined };
  } catch {
    return null;
  }
}

function JsonField({ value, onChange, ...common }: ValueProps): ReactNode {
  const [text, keep] = useTypedText(value, (shown) => JSON.stringify(shown, null, 2) ?? '');
  const problem = readJson(text) ? '' : NOT_JSON;

  function parse({ target }: ChangeEvent<HTMLTextAreaElement>): void {
    const read = readJson(target.value);
    keep(target.value, read ? read.value : value);
    if (read) onChange(read.value);
  }
  return (
    <Textarea
      {...common}
      // This stops the form from being sent with the last value that did parse.
      ref={(element) => element?.setCustomValidity(problem)}
      autosize
      minRows={2}
      styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
      value={text}
      error={problem || common.error}
      onChange={parse}
    />
  );
}

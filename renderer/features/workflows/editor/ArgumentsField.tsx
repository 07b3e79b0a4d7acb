import { ActionIcon, Box, Group, Menu } from '@mantine/core';
import { Braces } from 'lucide-react';
import type { ReactNode } from 'react';
import { asString, type Parameter, propertiesOf } from '#renderer/ui/schema.ts';
import { SchemaForm } from '#renderer/ui/SchemaForm.tsx';
import type { JsonObject } from '#shared/manifest.ts';

interface Props {
  schema: JsonObject;
  references: string[];
  value: JsonObject;
  onChange: (value: JsonObject) => void;
}

function Argument({
  parameter,
  schema,
  references,
  value,
  onChange,
}: Props & { parameter: Parameter }): ReactNode {
  const { name, schema: own } = parameter;
  const text = asString(value[name]) ?? '';
  const isText = own.type === 'string' && !own.enum;
  // These fields could not show a reference, so it is edited as text.
  const isPicked = !!own.enum || own.type === 'boolean' || own.type === 'array';
  const isReference = isPicked && text.includes('{{');
  const shown = isReference
    ? { type: 'string', title: own.title, description: own.description }
    : own;
  // A reference would replace all that is typed here. One can be typed inside its strings.
  const isComposite = typeof value[name] === 'object';
  const insert = (reference: string): void =>
    onChange({ ...value, [name]: isText ? text + reference : reference });
  return (
    <Group gap="xs" align="flex-end" wrap="nowrap">
      <Box flex={1} miw={0}>
        <SchemaForm
          schema={{
            ...schema,
            $ref: undefined,
            required: parameter.required ? [name] : [],
            properties: { [name]: { ...shown, $ref: undefined } },
          }}
          value={value}
          onChange={onChange}
        />
      </Box>
      {references.length > 0 && (
        <Menu position="bottom-end">
          <Menu.Target>
            <ActionIcon
              disabled={isComposite}
              mb={2}
              aria-label={`Insert a reference in ${name}`}
              title="Insert a reference"
            >
              <Braces size={14} />
            </ActionIcon>
          </Menu.Target>
          <Menu.Dropdown mah="16rem" style={{ overflowY: 'auto' }}>
            {references.map((reference, position) => (
              <Menu.Item key={position} ff="monospace" onClick={() => insert(reference)}>
                {reference}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      )}
    </Group>
  );
}

export function ArgumentsField(props: Props): ReactNode {
  const declared = propertiesOf(props.schema, props.schema);
  const undeclared = Object.keys(props.value)
    .filter((name) => !declared.some((parameter) => parameter.name === name))
    .map((name) => ({
      name,
      required: false,
      schema: { description: 'The tool’s schema does not name this.' },
    }));
  return [...declared, ...undeclared].map((parameter) => (
    <Argument key={parameter.name} parameter={parameter} {...props} />
  ));
}

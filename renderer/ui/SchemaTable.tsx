import { Table, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { JsonObject } from '#shared/manifest.ts';
import { asList, asString, parametersOf, typeName } from './schema.ts';
import { ServerText } from './ServerText.tsx';

function Values({ label, values }: { label: string; values: unknown[] }): ReactNode {
  if (values.length === 0) return null;
  return (
    <Text size="xs" c="dimmed">
      {label}{' '}
      <code>
        <ServerText>{values.map((value) => JSON.stringify(value)).join(', ')}</ServerText>
      </code>
    </Text>
  );
}

/** `noun` is what one row is: "Parameter", "Result field", "Setting". */
export function SchemaTable({
  schema,
  noun = 'Parameter',
}: {
  schema: JsonObject;
  noun?: string;
}): ReactNode {
  const { parameters, isPartial } = parametersOf(schema);
  if (parameters.length === 0) return <Text c="dimmed">No named {noun.toLowerCase()}s.</Text>;
  return (
    <Table className="schema-table" layout="fixed" borderColor="var(--line)">
      {isPartial && (
        <Table.Caption>There are more than fit here. The JSON has them all.</Table.Caption>
      )}
      <Table.Thead>
        <Table.Tr>
          <Table.Th w="30%">{noun}</Table.Th>
          <Table.Th w="20%">Type</Table.Th>
          <Table.Th>Description</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {parameters.map(({ name, required, schema: own }, index) => (
          <Table.Tr key={index}>
            <Table.Td>
              <code>
                <ServerText>{name}</ServerText>
              </code>
              {required && (
                <Text size="xs" c="dimmed">
                  required
                </Text>
              )}
            </Table.Td>
            <Table.Td c="dimmed">
              <code>{typeName(own, schema)}</code>
            </Table.Td>
            <Table.Td>
              <ServerText>{asString(own.description) ?? asString(own.title)}</ServerText>
              <Values label="One of" values={asList(own.enum)} />
              <Values label="Default" values={'default' in own ? [own.default] : []} />
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

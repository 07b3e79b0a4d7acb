import type { Manifest, ManifestDiff, Problem, ToolsDiff } from '#shared/manifest.ts';
import { facts, section, summary } from './output.ts';

export function problemLines(title: string, problems: Problem[]): string[] {
  return section(
    title,
    problems.map(({ path, message }) => `${path}: ${message}`),
  );
}

function json(value: unknown): string | undefined {
  return value === undefined ? undefined : JSON.stringify(value);
}

/** What a manifest would run or reach, what it can be told, and its tools. */
export function manifestLines(manifest: Partial<Manifest>): string[] {
  const { command, configuration_schema: schema, tools = [] } = manifest;
  const toolFacts = tools.map((tool) => [tool.name, summary(tool.description)] as const);
  return [
    ...facts({
      Key: manifest.key,
      Name: manifest.name,
      Description: manifest.description,
      Transport: manifest.transport,
      Command: command ?? undefined,
      Arguments: command ? json(manifest.arguments) : undefined,
      Folder: manifest.cwd,
      Environment: json(manifest.environment),
      URL: manifest.url,
      Headers: json(manifest.headers),
      Query: json(manifest.query),
      OAuth: manifest.oauth,
      Placements: manifest.placements?.join(', '),
      Settings: schema && Object.keys(schema.properties ?? {}).join(', '),
    }),
    ...section('Tools', facts(Object.fromEntries(toolFacts))),
  ];
}

function toolsDiffLines({ added, changed, removed }: ToolsDiff): string[] {
  return [
    ...added.map(({ name }) => `+ tool ${name}`),
    ...changed.map(
      ({ name, fields }) => `~ tool ${name}: ${fields.map((f) => f.field).join(', ')}`,
    ),
    ...removed.map((name) => `- tool ${name}`),
  ];
}

export function diffLines({ fields, tools }: ManifestDiff): string[] {
  const changes = fields.map(
    ({ field, before, after }) =>
      `~ ${field}: ${json(before) ?? 'none'} → ${json(after) ?? 'none'}`,
  );
  return [...changes, ...toolsDiffLines(tools)];
}

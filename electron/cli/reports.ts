import type {
  Manifest,
  ManifestDiff,
  ManifestValue,
  Problem,
  ToolsDiff,
} from '#shared/manifest.ts';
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

/** In quotes where a space could pass for a break between two words. */
function literal(text: string): string {
  return /^[^\s"]+$/.test(text) ? text : JSON.stringify(text);
}

function word(value: ManifestValue): string {
  if (typeof value === 'string') return literal(value);
  const source = 'secret' in value ? `secret ${value.secret}` : `setting ${value.setting}`;
  return `${value.prefix ? literal(value.prefix) : ''}‹${source}›`;
}

export function commandLine(words: ManifestValue[]): string {
  return words.map(word).join(' ');
}

export function pairs(values: Record<string, ManifestValue> = {}): string | undefined {
  const texts = Object.entries(values).map(([name, value]) => `${name}=${word(value)}`);
  return texts.join(' ') || undefined;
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
      Arguments: command ? commandLine(manifest.arguments ?? []) : undefined,
      Folder: manifest.cwd,
      Environment: pairs(manifest.environment),
      URL: manifest.url,
      Headers: pairs(manifest.headers),
      Query: pairs(manifest.query),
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

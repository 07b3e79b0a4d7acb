export const TRANSPORTS = ['stdio', 'streamable_http', 'sse'] as const;
export type Transport = (typeof TRANSPORTS)[number];

export const PLACEMENTS = ['central', 'local', 'private'] as const;
export type Placement = (typeof PLACEMENTS)[number];

export type JsonObject = Record<string, unknown>;

/** A literal, or a value that is filled in from a connection when the server is reached. */
export type ManifestValue =
  | string
  | { setting: string; prefix?: string }
  | { secret: string; prefix?: string; optional?: true };

/** An MCP tool as its server describes it. Fields that are not named here are kept. */
export interface Tool {
  name: string;
  title?: string;
  description?: string;
  inputSchema: JsonObject;
  outputSchema?: JsonObject;
  annotations?: JsonObject;
  [field: string]: unknown;
}

export interface Manifest {
  key: string;
  name: string;
  description: string;
  transport: Transport;
  command: string | null;
  arguments: ManifestValue[];
  cwd?: string;
  environment?: Record<string, ManifestValue>;
  url?: string;
  headers?: Record<string, ManifestValue>;
  query?: Record<string, ManifestValue>;
  oauth?: boolean;
  placements: Placement[];
  credential_aliases: string[];
  configuration_schema: JsonObject;
  tools: Tool[];
}

/** All of a manifest but its tools: how to reach the server, and what it can be told. */
export type ManifestHead = Omit<Manifest, 'tools'>;

export interface Problem {
  /** A JSON path, such as `$.tools[2].inputSchema`. */
  path: string;
  message: string;
}

/** `before` is absent for a field that was added, `after` for one that was removed. */
export interface FieldChange {
  field: string;
  before?: unknown;
  after?: unknown;
}

export interface ToolsDiff {
  added: Tool[];
  changed: { name: string; fields: FieldChange[] }[];
  removed: string[];
}

export interface ManifestDiff {
  fields: FieldChange[];
  tools: ToolsDiff;
}

export interface SetAsideTool {
  name: string;
  reason: string;
}

export interface Inspection {
  valid: boolean;
  toolCount: number;
  problems: Problem[];
  warnings: Problem[];
  /** What can be shown safely: well-formed fields and tools, without any that holds a secret. */
  manifest: Partial<Manifest> | null;
}

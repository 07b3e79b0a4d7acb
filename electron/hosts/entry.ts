import type { ToolFilter } from '#shared/contract/connections.ts';
import type { HostSecret, SkippedEntry } from '#shared/contract/hosts.ts';
import type { Transport } from '#shared/manifest.ts';

export interface Text {
  kind: 'text';
  text: string;
}

/** A secret whose value is in the file. `name` is its variable, header, flag or parameter. */
export interface Literal {
  kind: 'secret';
  name: string;
  value: string;
}

/** Something that the host would fill in, or that its user never did. */
export interface Placeholder {
  kind: 'placeholder';
  source: 'env' | 'input' | 'file' | 'unfilled';
  /** `TOKEN` of `${env:TOKEN}`, or an editor's variable such as `userHome`. */
  name: string;
  isSecret: boolean;
  /** The default of `${NAME:-default}`. It is a secret where `isSecret` is set. */
  fallback: string | null;
  /** As it may be shown. */
  text: string;
}

export type Piece = Text | Literal | Placeholder;

/** A string of the file, in pieces: `Bearer abc` is the text `Bearer ` and a secret. */
export type Value = Piece[];

/** A server as a host's file describes it. It holds secrets: replies take `describeConfig`'s. */
export interface HostEntry {
  /** Unique in its file. */
  id: string;
  /** Guessed from the command or address where a paste gives none. */
  name: string;
  /** The keys that lead to it in the file. */
  path: string[];
  project: string | null;
  enabled: boolean;
  /** The tools that the host was told to show or to hide. */
  filter: ToolFilter;
  /** That of the server behind it, for an `mcp-remote` wrapper. */
  transport: Transport;
  /** As written, so perhaps not absolute. Null for a remote server. */
  command: Value | null;
  args: Value[];
  cwd: Value | null;
  env: [name: string, value: Value][];
  /** A file of further variables, which only an import reads. */
  envFile: Value | null;
  /** A secret in its query is named by its parameter, and is still percent-encoded. */
  url: Value | null;
  headers: [name: string, value: Value][];
  secrets: HostSecret[];
}

/** A `braincat mcp` entry. */
export interface OwnEntry {
  path: string[];
  commandLine: string[];
}

/** What `readHostConfig` finds in a file or a paste. */
export interface HostConfig {
  entries: HostEntry[];
  skipped: SkippedEntry[];
  ownEntries: OwnEntry[];
}

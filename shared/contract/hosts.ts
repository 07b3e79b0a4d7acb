import { z } from 'zod';
import type { Transport } from '../manifest.ts';
import { inBrain, type Instant, nothing, reference } from './fields.ts';
import { type Done, PEOPLE, read, task, write } from './method.ts';

export const HOST_IDS = [
  'claude-desktop',
  'claude-code',
  'cursor',
  'vscode',
  'windsurf',
  'zed',
  'codex',
  'gemini-cli',
  'cline',
  'opencode',
] as const;

export type HostId = (typeof HOST_IDS)[number];

export interface HostSecret {
  name: string;
  in: 'env' | 'header' | 'args' | 'url';
  /** The value is in the file, is named by a placeholder, or is still a README's stand-in. */
  kind: 'literal' | 'reference' | 'unfilled';
}

/** An entry of a host's file, with `<secret>` wherever a secret stood. */
export interface HostServer {
  /** Unique in its file: the name, and the project where there is one. */
  id: string;
  name: string;
  /** The project folder that Claude Code keeps it under. */
  project: string | null;
  enabled: boolean;
  transport: Transport;
  command: string | null;
  args: string[];
  /** A file of further variables, as written. Those are not among `secrets`. */
  envFile: string | null;
  url: string | null;
  secrets: HostSecret[];
}

export interface SkippedEntry {
  name: string;
  reason: string;
}

export interface HostScan {
  servers: HostServer[];
  skipped: SkippedEntry[];
  /** Whether the file holds a `braincat mcp` entry, which is in neither list. */
  hasOwnEntry: boolean;
}

/** What Connect did to a file. */
export interface HostLink {
  offers: { kind: 'profile' | 'agent'; name: string };
  device: string;
  connectedAt: Instant;
  state: 'connected' | 'broken';
  /** Why it is broken. Connecting again mends it. */
  fault: string | null;
  /** The entries that were removed. */
  replaced: string[];
}

/** The file as it was before Connect. */
export interface HostBackup {
  /** A folder, where there are several. */
  file: string;
  plaintextKeys: number;
}

/** One config file of a host that is installed. */
export interface HostFile extends HostScan {
  host: HostId;
  name: string;
  /** The name and, for a host's further files, the part of the path that tells them apart. */
  title: string;
  file: string;
  exists: boolean;
  /** Why it cannot be read. */
  problem: string | null;
  plaintextKeys: number;
  link: HostLink | null;
  backup: HostBackup | null;
}

/** An entry that the profile or Agent stands in for, or that the caller asked to remove. */
export interface Replaceable {
  id: string;
  /** The connection that reaches the same server. */
  connection: string | null;
  plaintextKeys: number;
  /** Why it has to stay in the file. */
  keep: string | null;
}

export interface ConnectPreview {
  host: HostId;
  name: string;
  file: string;
  exists: boolean;
  /** Our entry, in the host's own syntax. */
  entry: string;
  device: string;
  replaceable: Replaceable[];
  warnings: string[];
  /** Stands for the file's content. Connect is `stale` if that has changed. */
  stamp: string;
}

/** `file` picks among a host's files, or names another in its format, such as a project's. */
const located = z.strictObject({
  host: z.enum(HOST_IDS, `must be one of ${HOST_IDS.join(', ')}`),
  file: z.string().min(1).max(4096).optional(),
});

/** Exactly one of `profile` and `agent`. */
const offered = inBrain.extend({ profile: reference.optional(), agent: reference.optional() });

/** `replace` holds the ids of entries to remove. */
const planned = located.extend({
  ...offered.shape,
  replace: z.array(z.string().max(5000)).max(500).default([]),
});

/** The files are the OS user's, so all of these are the installation owner's alone. */
export const hostMethods = {
  /** The hosts found on this machine, and how any other host starts `braincat`. */
  'host.list': read(PEOPLE, nothing).returns<{
    hosts: HostFile[];
    launch: { command: string; args: string[]; env: Record<string, string> };
  }>(),

  'host.preview': task(PEOPLE, planned).returns<ConnectPreview>(),

  'host.connect': task(PEOPLE, planned.extend({ stamp: z.string().max(100).optional() })).returns<
    { name: string; file: string; backup: HostBackup | null } & HostLink
  >(),

  /** `restored`: the file is as it was before. `removed`: only our entry was taken out. */
  'host.disconnect': write(PEOPLE, located).returns<{
    file: string;
    outcome: 'restored' | 'removed';
    message: string;
  }>(),

  'host.deleteBackup': write(PEOPLE, located).returns<Done>(),
};

import { basename, dirname } from 'node:path';
import type { HostEntry, Value } from './entry.ts';
import { findHostFiles } from './locate.ts';

const SETTINGS_FOLDERS = new Set(['.codex', '.cursor', '.gemini', '.roo', '.vscode', '.zed']);
const FILES_AT_ROOT = new Set(['.mcp.json', 'opencode.json', 'opencode.jsonc']);

function projectByLayout(file: string): string | null {
  const folder = dirname(file);
  if (SETTINGS_FOLDERS.has(basename(folder))) return dirname(folder);
  return FILES_AT_ROOT.has(basename(file)) ? folder : null;
}

/** The project that a config file belongs to. A host's own file serves every project. */
export function projectOf(file: string): string | null {
  const project = projectByLayout(file);
  return project === null || findHostFiles().some((own) => own.file === file) ? null : project;
}

/** The entry as its host would start it: in its project, which `${workspaceFolder}` names. */
export function inProject(entry: HostEntry, ofFile: string | null): HostEntry {
  const project = entry.project ?? ofFile;
  if (project === null) return entry;
  const placed = (value: Value): Value =>
    value.map((piece) =>
      piece.kind === 'placeholder' && piece.name === 'workspaceFolder'
        ? { kind: 'text', text: project }
        : piece,
    );
  const { command, args, cwd, env, envFile } = entry;
  return {
    ...entry,
    project,
    command: command && placed(command),
    args: args.map(placed),
    cwd: cwd && placed(cwd),
    env: env.map(([name, value]) => [name, placed(value)]),
    envFile: envFile && placed(envFile),
  };
}

import { split } from 'shlex';

const LAUNCHER = /^(?:npx|node|bunx?|deno|pnpm|yarn|uvx?|pipx|python[\d.]*|docker|java|cmd|env)$/;
/** Where the arguments begin after a path that may hold spaces: a flag, a quote or another path. */
const FIRST_ARGUMENT = / (?=--?\w|["'/~]|\.{1,2}\/|[A-Za-z]:[\\/])|(?<=\.exe) /;

/** A program's name, without its folder or its Windows extension. */
export function programName(command: string): string {
  const name = command.split(/[\\/]/).at(-1) ?? '';
  return name.replace(/\.(?:exe|cmd|bat)$/i, '').toLowerCase();
}

function words(line: string): string[] {
  // In a Windows path a backslash escapes nothing.
  return split(/[A-Za-z]:\\/.test(line) ? line.replaceAll('\\', '\\\\') : line);
}

/** Splits a whole command line that was given as the command. Throws on an unclosed quote. */
export function splitCommand(line: string): string[] {
  const [first = ''] = line.split(/\s/, 1);
  const isPath = /[\\/]/.test(first) && !/^(?:["']|\w+=)/.test(first);
  if (first === line && !/^["']/.test(line)) return [line];
  if (!isPath || LAUNCHER.test(programName(first))) return words(line);
  const end = line.search(FIRST_ARGUMENT);
  return end < 0 ? [line] : [line.slice(0, end), ...words(line.slice(end))];
}

/** Whether a command line starts `braincat mcp`, which must never be imported into itself. */
export function startsBridge(line: string[]): boolean {
  const before = line.slice(0, Math.max(line.indexOf('mcp'), 0)).map(programName);
  return (
    before.some((name) => /^(?:braincat(?:\.js)?|brain-catalogue(?:@.*)?)$/.test(name)) ||
    (before.includes('cli.js') && line.includes('--device'))
  );
}

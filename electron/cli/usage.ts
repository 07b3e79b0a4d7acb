import type { Command, CommanderError } from 'commander';
import { UsageError } from './run.ts';

function fullName(command: Command): string {
  return command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();
}

/** The command's line from --help, with its options spelt out. */
function synopsis(command: Command): string {
  const written = command.usage();
  if (!written.startsWith('[options]')) return `${fullName(command)} ${written}`;
  const options = command.options
    .filter(({ hidden }) => !hidden)
    .map(({ flags, mandatory }) => (mandatory ? flags : `[${flags}]`));
  const operands = written.split(' ').slice(1);
  return [fullName(command), ...operands, ...options].join(' ');
}

function causeOf({ code, message }: CommanderError): string {
  // Commander would quote what was typed, which may be a secret in the wrong place.
  if (code === 'commander.excessArguments') {
    return 'Too many arguments. Put a name with spaces in quotes.';
  }
  const cause = message
    .replace(/^error: /, '')
    .replace(/^(unknown option '[^=]*)=.*'/s, "$1'")
    .replaceAll('\n', ' ');
  return `Wrong usage: ${cause}${/[.)]$/.test(cause) ? '' : '.'}`;
}

function usageMessage(command: Command, error: CommanderError): string {
  if (error.code === 'commander.help') return 'Name a command. --help lists them.';
  if (command.commands.length > 0) return `${causeOf(error)} --help shows the usage.`;
  return `${causeOf(error)}\nUsage: ${synopsis(command)}`;
}

/** Makes each command throw, where commander would exit, with the way to write that command. */
export function explainWrongUsage(command: Command): void {
  command.exitOverride((error) => {
    throw error.exitCode === 0 ? error : new UsageError(usageMessage(command, error));
  });
  command.commands.forEach(explainWrongUsage);
}

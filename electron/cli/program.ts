import { Command, CommanderError } from 'commander';
import { Refusal } from '#shared/errors.ts';
import { version } from '../../package.json';
import { printJson, tell } from './output.ts';
import { problemLines } from './reports.ts';
import { UsageError } from './run.ts';

const FAILED = 1;
const WRONG_USAGE = 2;

/** A host waits for these two to start, and they stay in memory, so they load no other noun. */
async function nounsFor([noun]: string[]): Promise<(program: Command) => void> {
  if (noun === 'mcp') return (await import('./nouns/mcp.ts')).mcpCommand;
  if (noun === 'serve') return (await import('./nouns/serve.ts')).serveCommand;
  return (await import('./nouns/index.ts')).addNouns;
}

async function createProgram(args: string[]): Promise<Command> {
  const program = new Command('braincat')
    .description('Approve MCP connectors, connect them, and grant their tools.')
    .version(version)
    .option('--json', 'print one JSON value, also on failure')
    .option('--as <user>', 'act as this account, not as the installation owner')
    .option('--brain <brain>', 'the Brain, by name or id; needed when there are several')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  const addCommands = await nounsFor(args);
  addCommands(program);
  return program;
}

function usageMessage({ code, message }: CommanderError): string {
  if (code === 'commander.help') return 'Name a command. --help lists them.';
  // Commander would quote what was typed, which may be a secret in the wrong place.
  if (code === 'commander.excessArguments') {
    return 'Too many arguments. Put a name with spaces in quotes. --help shows the usage.';
  }
  const cause = message
    .replace(/^error: /, '')
    .replace(/^(unknown option '[^=]*)=.*'/s, "$1'")
    .replaceAll('\n', ' ');
  return `Wrong usage: ${cause}${/[.)]$/.test(cause) ? '' : '.'} --help shows the usage.`;
}

function refusalOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof CommanderError) return new UsageError(usageMessage(error));
  // The message of an unexpected error can quote its input, a secret included.
  const { name, code, syscall, path } = error as NodeJS.ErrnoException;
  const cause = [code ?? name, syscall, path].filter(Boolean).join(' ');
  return new Refusal('internal', `The command failed unexpectedly (${cause}).`);
}

function printRefusal({ message, details }: Refusal): void {
  const unsaid = details.problems?.filter((problem) => !message.includes(problem.message));
  tell(...message.split('\n'), ...problemLines('Problems', unsaid ?? []));
}

/** Runs one command line, and sets the exit status. */
export async function runProgram(args: string[]): Promise<void> {
  try {
    const program = await createProgram(args);
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const refusal = refusalOf(error);
    // Read from the arguments, since wrong usage can stop the parser before it reaches --json.
    const ours = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
    if (ours.includes('--json')) printJson(refusal.toBody());
    else printRefusal(refusal);
    process.exitCode = refusal instanceof UsageError ? WRONG_USAGE : FAILED;
  }
}

import { Command, CommanderError } from 'commander';
import { storageRefusal } from '#electron/store/faults.ts';
import { Refusal } from '#shared/errors.ts';
import { version } from '../../package.json';
import { printJson, tell } from './output.ts';
import { refusalLines } from './refusals.ts';
import { UsageError } from './run.ts';
import { explainWrongUsage } from './usage.ts';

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
    .configureOutput({ outputError: () => {} });
  const addCommands = await nounsFor(args);
  addCommands(program);
  explainWrongUsage(program);
  return program;
}

function refusalOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  // The message of an unexpected error can quote its input, a secret included.
  const { name, code, syscall, path } = error as NodeJS.ErrnoException;
  const cause = [code ?? name, syscall, path].filter(Boolean).join(' ');
  return (
    storageRefusal(error) ?? new Refusal('internal', `The command failed unexpectedly (${cause}).`)
  );
}

/** Runs one command line, and sets the exit status. */
export async function runProgram(args: string[]): Promise<void> {
  try {
    const program = await createProgram(args);
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    // --help or --version, which has been printed.
    if (error instanceof CommanderError) return;
    const refusal = refusalOf(error);
    // Read from the arguments, since wrong usage can stop the parser before it reaches --json.
    const ours = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
    if (ours.includes('--json')) printJson(refusal.toBody());
    else tell(...refusalLines(refusal));
    process.exitCode = refusal instanceof UsageError ? WRONG_USAGE : FAILED;
  }
}

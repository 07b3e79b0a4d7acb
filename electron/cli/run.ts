import type { Command } from 'commander';
import { dataFolder } from '#electron/folder/paths.ts';
import { type Client, createClient } from '#shared/client.ts';
import { Refusal } from '#shared/errors.ts';
import { OperatorLink } from './link.ts';
import { printJson, printLines } from './output.ts';

/** A mistake in the command line. It ends the command with status 2. */
export class UsageError extends Refusal {
  constructor(message: string) {
    super('invalid', message);
  }
}

export interface Outcome {
  json: object;
  /** The same for people. Each is printed as one line, with its control characters made visible. */
  lines: string[];
  /** Prints the outcome all the same, but ends with status 1. */
  failed?: boolean;
}

/** What a command has to work with. */
export interface Cli {
  /** The first call reaches the running service, or else takes the data folder. */
  call: Client;
  /** Frees the data folder until the next call. Use it before waiting for a person. */
  release: () => Promise<void>;
  /** Prints at once, for a command that goes on running. */
  print: (outcome: Outcome) => void;
  home: string;
  brain: string | undefined;
  as: string | undefined;
}

interface GlobalOptions {
  json?: boolean;
  as?: string;
  brain?: string;
}

export function outcome(json: object, ...lines: (string | string[])[]): Outcome {
  return { json, lines: lines.flat() };
}

/** Makes a commander action. `work` gets the command's arguments, then its options. */
export function run<Args extends unknown[]>(
  work: (cli: Cli, ...args: Args) => Promise<Outcome | void>,
): (this: Command, ...args: Args) => Promise<void> {
  return async function (this: Command, ...args: Args): Promise<void> {
    const { json, as, brain } = this.optsWithGlobals<GlobalOptions>();
    const home = dataFolder();
    const link = new OperatorLink(home, as);
    const call = createClient((method, input) => link.send(method, input));
    const release = (): Promise<void> => link.release();

    function print(result: Outcome): void {
      if (json) printJson(result.json);
      else printLines(result.lines);
      if (result.failed) process.exitCode = 1;
    }

    const result = await work({ call, release, print, home, brain, as }, ...args).finally(release);
    if (result) print(result);
  };
}

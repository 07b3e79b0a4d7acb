import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { CATALOGUE_FILE } from '#electron/store/files.ts';
import { dependsOnFolder } from '#electron/upstream/relative-paths.ts';
import { findRunning } from '#electron/folder/announcement.ts';
import { sendOverSocket } from '#electron/http/socket-client.ts';
import { createClient } from '#shared/client.ts';
import type { InspectionReport } from '#shared/contract/definitions.ts';
import type { Input } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { count } from '#shared/words.ts';
import { readTextFile } from '../input.ts';
import { sendInProcess } from '../link.ts';
import { jsonLines, section, tell } from '../output.ts';
import { diffLines, manifestLines, problemLines } from '../reports.ts';
import { type Cli, type Outcome, outcome, run, UsageError } from '../run.ts';

interface CaptureOptions {
  key: string;
  name?: string;
  url?: string;
  cwd?: string;
}

/** Never takes the data folder, so it creates nothing and waits for nobody. */
async function inspectText({ home, as }: Cli, text: string): Promise<InspectionReport> {
  const running = await findRunning(home);
  if (running) {
    const call = createClient(sendOverSocket(running.socket, running.operatorToken, as));
    return call('manifest.inspect', { text });
  }
  const { openService } = await import('#electron/service.ts');

  async function inspectIn(folder: string | null): Promise<InspectionReport> {
    const service = openService({ home: folder, readOnly: true });
    const call = createClient(sendInProcess(service, as));
    return call('manifest.inspect', { text }).finally(() => service.close());
  }

  if (!existsSync(join(home, CATALOGUE_FILE))) return inspectIn(null);
  return inspectIn(home).catch((error: unknown) => {
    const cause = error instanceof Refusal ? error.message : `${home} cannot be read.`;
    tell(`Not compared with the approved version. ${cause}`);
    return inspectIn(null);
  });
}

/** A file that is too large to read is an invalid manifest like any other. */
function reportOfTooLarge(error: unknown): InspectionReport {
  if (!(error instanceof Refusal) || error.code !== 'too_large') throw error;
  const problems = [{ path: '$', message: error.message }];
  return { valid: false, toolCount: 0, problems, warnings: [], manifest: null, approved: null };
}

function comparisonLines({ approved }: InspectionReport): string[] {
  if (!approved) return [];
  if (approved.identical) return ['', 'It is the same as the approved version.'];
  return section('Changes from the approved version', diffLines(approved.diff));
}

async function inspect(cli: Cli, file: string): Promise<Outcome> {
  const report = await readTextFile(file, LIMITS.manifestBytes)
    .then((text) => inspectText(cli, text))
    .catch(reportOfTooLarge);
  const { valid, toolCount, problems, warnings, manifest } = report;
  const shown = outcome(
    report,
    valid
      ? `Valid, with ${count(toolCount, 'tool')}.`
      : `Not valid: ${count(problems.length, 'problem')}.`,
    manifest ? ['', ...manifestLines(manifest)] : [],
    comparisonLines(report),
    problemLines('Warnings', warnings),
    problemLines('Problems', problems),
  );
  return { ...shown, failed: !valid };
}

function sourceOf(
  [command, ...args]: string[],
  { url, cwd }: CaptureOptions,
): Input<'manifest.capture'>['source'] {
  if (url !== undefined && command === undefined && cwd === undefined) return { url };
  if (url !== undefined || command === undefined) {
    throw new UsageError('Name one server: --url URL, or -- COMMAND ARG… (with --cwd if needed).');
  }
  // A running service has a working folder of its own.
  const located = /[\\/]/.test(command) ? resolve(command) : command;
  const folder = cwd ?? (dependsOnFolder(args, '.') ? '.' : undefined);
  return { command: located, arguments: args, cwd: folder && resolve(folder) };
}

async function capture({ call }: Cli, words: string[], options: CaptureOptions): Promise<Outcome> {
  const { key, name } = options;
  const captured = await call('manifest.capture', { key, name, source: sourceOf(words, options) });
  const setAside = captured.setAside.map((tool) => `${tool.name}: ${tool.reason}`);
  tell(...section('Tools set aside', setAside), ...problemLines('Warnings', captured.warnings));
  return outcome(captured.manifest, jsonLines(captured.manifest));
}

export function manifestCommands(program: Command): void {
  const noun = program.command('manifest').description('inspect and capture manifests');
  noun
    .command('inspect <file>')
    .description('check a manifest, without running, contacting or changing anything')
    .action(run(inspect));
  noun
    .command('capture [command...]')
    .usage('--key <key> (--url <url> | -- <command> [arg...])')
    .description("list a live server's tools, and print its manifest")
    .requiredOption('--key <key>', "the manifest's key")
    .option('--name <name>', "the connector's name")
    .option('--url <url>', 'a remote server')
    .option('--cwd <folder>', 'the folder that the command runs in')
    .action(run(capture));
}

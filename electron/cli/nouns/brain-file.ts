import { writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import type { ApplyReport, BrainChange } from '#shared/contract/brain-file.ts';
import { LIMITS } from '#shared/limits.ts';
import type { FieldChange } from '#shared/manifest.ts';
import { count } from '#shared/words.ts';
import { explainConfirming } from '../confirming.ts';
import { fileFault } from '../file-faults.ts';
import { readTextFile } from '../input.ts';
import { section, tell } from '../output.ts';
import { problemLines } from '../reports.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';

interface ApplyOptions {
  dryRun?: boolean;
  prune?: boolean;
  yes?: boolean;
}

const SIGNS = { add: '+', change: '~', remove: '-' };

async function exportBrain({ call, brain }: Cli, { out }: { out?: string }): Promise<Outcome> {
  const { text, warning } = await call('brain.export', { brain });
  if (warning) tell(warning);
  if (!out || out === '-') return outcome(JSON.parse(text) as object, text.trimEnd().split('\n'));
  await writeFile(out, text).catch((error: unknown) => {
    throw fileFault('write', out, error);
  });
  return outcome({ file: out }, `Wrote ${out}.`);
}

function fieldLine({ field, before, after }: FieldChange): string {
  const was = before === undefined ? '' : `${JSON.stringify(before)} → `;
  return `    ${field}: ${was}${JSON.stringify(after) ?? 'none'}`;
}

function toolLine({ field, before, after }: FieldChange): string {
  if (!before) return `    + tool ${field}`;
  return `    ${after ? '~' : '-'} tool ${field}`;
}

function changeLines({ action, kind, name, fields, tools }: BrainChange): string[] {
  return [`${SIGNS[action]} ${kind} ${name}`, ...fields.map(fieldLine), ...tools.map(toolLine)];
}

function verdict({ changes }: ApplyReport, dryRun: boolean): string[] {
  if (changes.length === 0) return ['Nothing to change.'];
  const amount = count(changes.length, 'change');
  return ['', dryRun ? `Dry run: ${amount}, and none was made.` : `Made ${amount}.`];
}

async function apply({ call, brain }: Cli, file: string, options: ApplyOptions): Promise<Outcome> {
  const { dryRun = false, prune, yes: confirmed } = options;
  const text = await readTextFile(file, LIMITS.brainFileBytes);
  const input = { brain, text, dryRun, prune, confirmed };
  const report = await call('brain.apply', input).catch(explainConfirming);
  return outcome(
    report,
    report.changes.flatMap(changeLines),
    verdict(report, dryRun),
    section(
      dryRun ? 'Credentials it would drop (needs --yes)' : 'Dropped credentials',
      report.drops,
    ),
    section(
      'Not in the file, and left alone',
      report.kept.map(({ kind, name }) => `${kind} ${name}`),
    ),
    problemLines('Notes', report.notes),
    section(
      'Secrets to enter',
      report.secretsNeeded.map(({ connection, secrets }) => `${connection}: ${secrets.join(', ')}`),
    ),
  );
}

export function brainFileCommands(program: Command): void {
  program
    .command('export')
    .description('print a Brain as JSON, without secrets')
    .option('--out <file>', 'write it to this file')
    .action(run(exportBrain));
  program
    .command('apply <file>')
    .description('make a Brain match a file; - is standard input')
    .option('--dry-run', 'show what would change, and change nothing')
    .option('--prune', 'also remove what the file does not list')
    .option('--yes', 'go ahead even if that drops credentials')
    .action(run(apply));
}

import { type FileHandle, open, rm } from 'node:fs/promises';
import { type Command, Option } from 'commander';
import { actorName, auditExport, fullAuditPage } from '#shared/audit.ts';
import type { AuditSelection, ExportFormat } from '#shared/contract/audit.ts';
import { Refusal } from '#shared/errors.ts';
import { fileFault } from '../file-faults.ts';
import { namedFile, pastInstant, wholeNumber } from '../options.ts';
import { facts, table } from '../output.ts';
import { type Cli, type Outcome, outcome, run, UsageError } from '../run.ts';

async function list(
  { call, brain }: Cli,
  { limit, ...selection }: AuditSelection & { limit: number },
): Promise<Outcome> {
  const page = await fullAuditPage(call, { ...selection, brain }, limit);
  const rows = page.entries.map((entry) => ({
    entry: entry.sequence,
    time: entry.at,
    via: entry.via,
    what: `${actorName(entry)} ${entry.summary}`,
  }));
  const more = page.next === null ? [] : ['', `Continue with --before ${page.next}.`];
  return outcome(page, table(rows, 'No entries match.'), more);
}

async function createFile(file: string): Promise<FileHandle> {
  try {
    return await open(file, 'wx', 0o600);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST') throw new Refusal('conflict', `${file} exists. Name a new file.`);
    throw fileFault('write', file, error);
  }
}

async function exportTo(
  { call, brain }: Cli,
  file: string,
  { format: chosen, ...selection }: AuditSelection & { format?: ExportFormat },
): Promise<Outcome> {
  if (!chosen && /\.json$/i.test(file)) {
    throw new UsageError(
      'The formats are CSV and JSON Lines. Name a .csv or .jsonl file, or give --format.',
    );
  }
  const format = chosen ?? (/\.(jsonl|ndjson)$/i.test(file) ? 'jsonl' : 'csv');
  const handle = await createFile(file);
  let entries = 0;
  try {
    for await (const piece of auditExport(call, { ...selection, brain }, format)) {
      await handle.appendFile(piece.text);
      entries += piece.entries;
    }
  } catch (error) {
    // Half an audit would pass for a whole one.
    await rm(file);
    throw error;
  } finally {
    await handle.close();
  }
  return outcome(
    { file, format, entries },
    facts({ File: file, Format: format, Entries: entries }),
  );
}

async function verify({ call }: Cli, options: { head?: string }): Promise<Outcome> {
  const result = await call('audit.verify', options);
  const { intact, entries, head, fault, keptAt } = result;
  const kept = keptAt === null ? undefined : `found at entry ${keptAt}`;
  const lines = facts({ 'Entries verified': entries, Head: head, 'Kept head': kept });
  return { ...outcome(result, fault?.message ?? 'The audit is intact.', lines), failed: !intact };
}

function withFilters(command: Command): Command {
  return command
    .option('--installation', "the installation's entries, and not a Brain's")
    .option('--actor <user>', 'by this account')
    .option('--action <action>', 'one action (grant.set), or all of a kind (grant)')
    .option('--via <way>', 'by this way in: window, browser, cli, device or service')
    .option('--text <text>', 'holding this text')
    .option('--since <when>', 'a span ago such as 7d, or a time', pastInstant('--since'))
    .option('--until <when>', 'a span ago, or a time', pastInstant('--until'));
}

export function auditCommands(program: Command): void {
  const noun = program.command('audit').description('read, export and verify who changed what');
  withFilters(noun.command('list'))
    .description('list entries, newest first')
    .option('--limit <n>', 'how many', wholeNumber('--limit', 1000), 50)
    .option('--before <entry>', 'where the page starts', wholeNumber('--before'))
    .action(run(list));
  withFilters(noun.command('export'))
    .argument('<file>', 'the file to create', namedFile)
    .description('write entries to a new CSV or JSON Lines file')
    .addOption(new Option('--format <format>', "if not the file's own").choices(['csv', 'jsonl']))
    .action(run(exportTo));
  noun
    .command('verify')
    .description('check the hash chain, and print its head')
    .option('--head <hash>', 'also check that a head kept earlier is still in the chain')
    .action(run(verify));
}

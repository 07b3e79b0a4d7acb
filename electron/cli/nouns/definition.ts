import type { Command } from 'commander';
import { LIMITS } from '#shared/limits.ts';
import { count } from '#shared/words.ts';
import { readTextFile } from '../input.ts';
import { requireChange } from '../options.ts';
import { facts, table } from '../output.ts';
import { manifestLines, problemLines } from '../reports.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';

async function list({ call }: Cli): Promise<Outcome> {
  const reply = await call('definition.list', {});
  const rows = reply.definitions.map(({ key, name, transport, toolCount, enabled }) => ({
    key,
    name,
    transport,
    tools: toolCount,
    enabled,
  }));
  return outcome(reply, table(rows, 'No connectors yet. Run "braincat definition import FILE".'));
}

async function show({ call }: Cli, key: string): Promise<Outcome> {
  const found = await call('definition.get', { key });
  return outcome(
    found,
    manifestLines(found.manifest),
    '',
    facts({
      Enabled: found.enabled,
      'Personal use': found.allowPersonal,
      Connections: found.connectionCount ?? undefined,
      Updated: found.updatedAt,
    }),
    problemLines('Warnings', found.warnings),
  );
}

async function importFile({ call }: Cli, file: string): Promise<Outcome> {
  const text = await readTextFile(file, LIMITS.manifestBytes);
  const approval = await call('definition.import', { text });
  const misfits = `The settings of ${count(approval.misfits, 'connection')} no longer fit.`;
  return outcome(
    approval,
    `${approval.key}: ${approval.outcome}.`,
    approval.misfits > 0 ? `${misfits} "braincat connection list" shows which.` : [],
    problemLines('Warnings', approval.warnings),
  );
}

async function edit({ call }: Cli, key: string, to: { allowPersonal?: boolean }): Promise<Outcome> {
  requireChange(to);
  return outcome(await call('definition.set', { key, ...to }), `Changed ${key}.`);
}

async function enable({ call }: Cli, key: string): Promise<Outcome> {
  return outcome(await call('definition.set', { key, enabled: true }), `Enabled ${key}.`);
}

async function disable({ call }: Cli, key: string): Promise<Outcome> {
  return outcome(await call('definition.set', { key, enabled: false }), `Disabled ${key}.`);
}

async function remove({ call }: Cli, key: string): Promise<Outcome> {
  return outcome(await call('definition.remove', { key }), `Removed ${key}.`);
}

export function definitionCommands(program: Command): void {
  const noun = program.command('definition').description('approve and withdraw connectors');
  noun.command('list').description('list the connectors').action(run(list));
  noun.command('show <key>').description('show a connector and its tools').action(run(show));
  noun.command('import <file>').description('approve or update a manifest').action(run(importFile));
  noun
    .command('edit <key>')
    .description('change who may connect it')
    .option('--allow-personal', 'let people make personal connections of this program')
    .option('--no-allow-personal', 'keep it to Brains')
    .action(run(edit));
  noun.command('enable <key>').description('offer a connector again').action(run(enable));
  noun.command('disable <key>').description('withdraw a connector').action(run(disable));
  noun.command('remove <key>').description('remove an unused connector').action(run(remove));

  program.command('mcp-definition-import <file>', { hidden: true }).action(run(importFile));
  program.command('mcp-definition-disable <key>', { hidden: true }).action(run(disable));
}

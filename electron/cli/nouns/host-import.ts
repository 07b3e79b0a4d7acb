import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { ImportPreview, ImportSource, PlannedServer } from '#shared/contract/host-import.ts';
import type { HostId } from '#shared/contract/hosts.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { count } from '#shared/words.ts';
import { readTextFile } from '../input.ts';
import { type Cli, type Outcome, outcome, run, UsageError } from '../run.ts';
import { connectAfterImport, leftBehindLines } from './host-connect.ts';
import { answersFor, checkSettings, unfilledLines } from './host-import-answers.ts';
import { captureAll, importedLines } from './host-import-capture.ts';
import { previewLines } from './host-import-preview.ts';

interface Options {
  yes?: boolean;
  only?: string[];
  set?: string[];
  profile?: string;
  grantUse?: boolean;
  connect?: HostId[];
}

async function checkOptions({ profile, grantUse, connect, set = [] }: Options): Promise<void> {
  if ((grantUse || connect) && !profile) {
    throw new UsageError('--grant-use and --connect need --profile.');
  }
  if (set.some((pair) => !pair.includes('='))) throw new UsageError('--set takes NAME=VALUE.');
  // Told now, and not once the servers have been imported. Imported late, since it brings zod.
  const { HOST_IDS } = await import('#shared/contract/hosts.ts');
  if (connect?.some((host) => !HOST_IDS.includes(host))) {
    throw new UsageError(`--connect takes ${HOST_IDS.join(', ')}.`);
  }
}

async function sourcesOf({ call }: Cli, files: string[]): Promise<ImportSource[]> {
  if (files.length > 0) {
    return Promise.all(
      files.map(async (file) =>
        file === '-'
          ? { label: 'Standard input', text: await readTextFile(file, LIMITS.hostFileBytes) }
          : { path: resolve(file) },
      ),
    );
  }
  const { hosts } = await call('host.list', {});
  const found = hosts.filter(
    ({ servers, skipped, problem }) => problem || servers.length + skipped.length > 0,
  );
  if (found.length > 0) return found.map(({ file }) => ({ path: file }));
  throw new Refusal('not_found', 'No host on this machine has servers. Name a config file.');
}

function choose({ servers }: ImportPreview, only: string[] | undefined): PlannedServer[] {
  if (!only) return servers.filter(({ disabled }) => !disabled);
  return [...new Set(only)].map((wanted) => {
    const server =
      servers.find(({ name }) => name === wanted) ?? servers.find(({ slug }) => slug === wanted);
    if (server) return server;
    throw new Refusal('not_found', `There is no server "${wanted}" to import. See the preview.`);
  });
}

async function importServers(cli: Cli, files: string[], options: Options): Promise<Outcome> {
  const { call, brain } = cli;
  await checkOptions(options);
  const sources = await sourcesOf(cli, files);
  const preview = await call('hostImport.preview', { brain, sources });
  const chosen = choose(preview, options.only);
  const { set: settings = [] } = options;
  if (chosen.length > 0) checkSettings(preview.servers, settings);
  const shown = previewLines(preview, chosen);
  if (chosen.length === 0)
    return { ...outcome(preview, shown, 'There is nothing to import.'), failed: true };
  if (!options.yes) {
    return outcome(
      preview,
      shown,
      `Nothing has run or changed. Add --yes to import ${count(chosen.length, 'server')}.`,
    );
  }
  if (options.profile && chosen.length > LIMITS.connectionsPerProfile) {
    throw new Refusal(
      'capacity',
      `A profile holds at most ${LIMITS.connectionsPerProfile} connections. Pick them with --only.`,
    );
  }

  await cli.release();
  const servers = [];
  const unfilled = new Map<string, string[]>();
  for (const server of chosen) {
    const values = await answersFor(server, settings);
    servers.push({ id: server.id, values });
    unfilled.set(server.id, unfilledLines(server, values, settings));
  }
  const { results } = await call('hostImport.apply', { brain, sources, servers });
  const imported = await captureAll(cli, results);
  const connections = imported.flatMap(({ connection }) => connection ?? []);
  const made = results.filter((result) => result.outcome !== 'failed');
  const notes = made.flatMap(({ id }) => unfilled.get(id) ?? []);
  const lines = [...shown, ...imported.flatMap(importedLines), ...notes];

  const { profile: name, grantUse, connect = [] } = options;
  const profile =
    name && connections.length > 0
      ? await call('hostImport.profile', { brain, name, connections, grantUse })
      : null;
  const connected = [];
  if (profile) {
    const use = profile.rights.use
      ? 'You have Use.'
      : 'You have no Use on it: --grant-use gives it.';
    lines.push(`${profile.name} holds ${count(profile.connectionCount, 'connection')}. ${use}`);
    for (const host of connect) connected.push(await connectAfterImport(cli, host, profile.id));
  }
  const written = connected.flatMap(({ link }) => link?.file ?? []);
  const origins = written.length > 0 ? chosen.flatMap((server) => server.origins) : [];
  const { skipped, unreadable } = preview;
  return {
    json: { imported, skipped, unreadable, profile, connected: connected.map(({ json }) => json) },
    lines: [
      ...lines,
      ...connected.flatMap((result) => result.lines),
      ...leftBehindLines(origins, written),
    ],
    failed: connections.length < imported.length || connected.some(({ failed }) => failed),
  };
}

export function addImportCommand(noun: Command): void {
  noun
    .command('import')
    .description("import the servers of hosts' configs; only a preview without --yes")
    .argument(
      '[file...]',
      'config files, or - for standard input (default: those of the hosts found)',
    )
    .option('--yes', 'make the connections, and start each server to list its tools')
    .option('--only <server...>', 'just these, by name or slug')
    .option('--set <name=value...>', 'values for placeholders that are not secrets')
    .option('--profile <name>', 'put them in this profile, which is made if need be')
    .option('--grant-use', 'grant yourself Use on that profile')
    .option('--connect <host...>', 'connect these hosts, replacing the imported entries')
    .action(run(importServers));
}

import type { Command } from 'commander';
import type { CommunityServer, MirrorState } from '#shared/contract/registry.ts';
import { Refusal } from '#shared/errors.ts';
import { readSecret } from '../input.ts';
import { jsonObject } from '../json-object.ts';
import { clearable, requireChange, wholeNumber } from '../options.ts';
import { facts, jsonLines, section, summary, table, tell } from '../output.ts';
import { type Cli, type Outcome, outcome, run, UsageError } from '../run.ts';
import { added, readSecrets } from './catalog.ts';

const PROGRESS_MS = 2000;

interface InstallOptions {
  personal?: boolean;
  environment?: string;
  name?: string;
  way?: number;
  values?: Record<string, string>;
  secret?: string[];
  oauth?: boolean;
}

interface SetOptions {
  url?: string | false;
  meilisearch?: string | false;
  key?: boolean;
}

function marksOf({ verified, domain, needsCredentials, deprecated }: CommunityServer): string {
  const marks = [
    verified && `verified: ${domain}`,
    needsCredentials && 'key',
    deprecated && 'deprecated',
  ];
  return marks.filter(Boolean).join(', ');
}

async function syncWithProgress({ call }: Cli): Promise<MirrorState> {
  function showProgress(): void {
    if (!process.stderr.isTTY) return;
    call('registry.status', {}).then(
      ({ entries }) => tell(`${entries} servers so far…`),
      // The sync itself reports whatever is wrong.
      () => {},
    );
  }
  const timer = setInterval(showProgress, PROGRESS_MS);
  return call('registry.sync', {}).finally(() => clearInterval(timer));
}

async function sync(cli: Cli, { url }: { url?: string }): Promise<Outcome> {
  if (url !== undefined) await cli.call('registry.configure', { url });
  const state = await syncWithProgress(cli);
  return outcome(state, facts({ Servers: state.entries, 'Rows skipped': state.skipped }));
}

async function search(cli: Cli, words: string[]): Promise<Outcome> {
  const input = { text: words.join(' ') };
  let found = await cli.call('registry.search', input);
  // The sync would otherwise end with this command, where no app is running.
  if (found.mirror.syncing) {
    if (!found.mirror.syncedAt) tell('The first search downloads the public list of servers.');
    await syncWithProgress(cli).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
    });
    found = await cli.call('registry.search', input);
  }
  const { results, unavailable, mirror } = found;
  if (mirror.failure && mirror.entries === 0) throw new Refusal('unreachable', mirror.failure);
  const rows = results.map((server) => ({
    name: server.name,
    kind: server.kind,
    marks: marksOf(server),
    description: summary(server.description),
  }));
  const warnings = [unavailable, mirror.failure].filter((warning) => warning !== null);
  return outcome(found, table(rows, 'No server matches.'), section('Warnings', warnings));
}

async function show({ call }: Cli, name: string): Promise<Outcome> {
  const entry = await call('registry.entry', { server: name });
  const { title, version, description } = entry.server;
  const rows = entry.ways.map(({ label, fields, obstacle }, way) => ({
    way,
    reaches: label,
    asks: obstacle ?? fields.map(({ key, required }) => (required ? key : `[${key}]`)).join(' '),
  }));
  const marks = marksOf(entry.server) || undefined;
  const head = facts({ Title: title, Version: version, Marks: marks, Description: description });
  return outcome(entry, head, '', table(rows, 'It has no address and no package.'));
}

async function install(cli: Cli, server: string, options: InstallOptions): Promise<Outcome> {
  const { call, brain } = cli;
  const { secret = [], values: given = {}, ...placing } = options;
  const entry = await call('registry.entry', { server });
  const seen = { server, fingerprint: entry.server.fingerprint };
  const way = entry.ways[options.way ?? entry.ways.findIndex(({ obstacle }) => !obstacle)];
  if ((way ?? entry.server).kind === 'package') {
    const draft = await call('registry.draft', { ...seen, way: options.way });
    tell(...draft.notes, 'A draft: save it, review it, then "braincat definition import FILE".');
    return outcome(draft, jsonLines(JSON.parse(draft.text) as object));
  }

  const secrets = way?.fields.filter((field) => field.secret) ?? [];
  if (secrets.some(({ key }) => Object.hasOwn(given, key))) {
    throw new UsageError('--values takes no secrets. They are read from standard input.');
  }
  const required = secrets.filter((field) => field.required && !options.oauth);
  const keys = [...new Set([...required.map(({ key }) => key), ...secret])];
  await cli.release();
  const typed = await readSecrets(keys);
  const values = { ...given, ...Object.fromEntries(keys.map((key, at) => [key, typed[at] ?? ''])) };
  const connection = await call('registry.install', { brain, ...seen, ...placing, values });
  return added(connection, options.oauth === true);
}

async function showSettings({ call }: Cli): Promise<Outcome> {
  const settings = await call('registry.settings', {});
  const mirror = await call('registry.status', {});
  const lines = facts({
    Registry: settings.url,
    Index: settings.meilisearch ? `Meilisearch at ${settings.meilisearch.url}` : 'built in',
    Key: settings.meilisearch?.hasKey ? 'set' : undefined,
    Servers: mirror.entries,
    Synced: mirror.syncedAt ?? 'never',
    Trouble: mirror.failure ?? undefined,
  });
  return outcome({ ...settings, mirror }, lines);
}

async function set(cli: Cli, options: SetOptions): Promise<Outcome> {
  requireChange(options);
  const withoutKey = options.key === false ? null : undefined;
  await cli.call('registry.configure', {
    url: clearable(options.url),
    meilisearchUrl: clearable(options.meilisearch),
    meilisearchKey: options.key ? await readSecret('Meilisearch key') : withoutKey,
  });
  return showSettings(cli);
}

export function registryCommands(program: Command): void {
  const noun = program.command('registry').description('search and install community servers');
  noun
    .command('sync')
    .description('bring the mirror up to date')
    .option('--url <url>', 'use this registry from now on')
    .action(run(sync));
  noun.command('search <text...>').description('search the mirror').action(run(search));
  noun.command('show <server>').description('show a live entry and its ways').action(run(show));
  noun
    .command('install <server>')
    .description('connect a remote server, or print a draft manifest for a package')
    .option('--way <number>', 'one of those that "show" lists', wholeNumber('--way'))
    .option('--values <json>', 'its fields that are not secret', jsonObject('--values'))
    .option('--secret <field...>', 'optional secrets to read, after the required ones')
    .option('--oauth', 'sign in afterwards')
    .option('--name <name>', "the connection's name, if not the entry's title")
    .option('--personal', "as your own connection, not the Brain's")
    .option('--environment <environment>', 'the environment that it belongs to')
    .action(run(install));
  noun.command('settings').description('show the settings and mirror').action(run(showSettings));
  noun
    .command('set')
    .description('change the settings')
    .option('--url <url>', 'another registry; the mirror starts afresh')
    .option('--no-url', 'the default registry')
    .option('--meilisearch <url>', 'search through this Meilisearch')
    .option('--no-meilisearch', 'search the built-in index')
    .option('--key', "read Meilisearch's key from a prompt or standard input")
    .option('--no-key', 'remove that key')
    .action(run(set));
}

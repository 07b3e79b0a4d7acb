import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { Origin } from '#shared/contract/host-import.ts';
import type { ConnectPreview, HostId } from '#shared/contract/hosts.ts';
import type { Output } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { count } from '#shared/words.ts';
import { section } from '../output.ts';
import { type Cli, type Outcome, outcome, run, UsageError } from '../run.ts';

interface FileOption {
  file?: string;
}

interface ConnectOptions extends FileOption {
  profile?: string;
  agent?: string;
  replace?: string[] | true;
  dryRun?: boolean;
}

/** A running service has a working folder of its own. */
function located(host: HostId, { file }: FileOption): { host: HostId; file?: string } {
  return { host, file: file && resolve(file) };
}

function removable({ replaceable }: ConnectPreview): string[] {
  return replaceable.filter(({ keep }) => !keep).map(({ id }) => id);
}

function remainderLines({ replaceable, warnings }: ConnectPreview, removed: string[]): string[] {
  const kept = replaceable
    .filter(({ id }) => !removed.includes(id))
    .map(({ id, keep }) => `${id}: ${keep ?? '--replace removes it.'}`);
  return [...section('Also reached directly', kept), ...section('Warnings', warnings)];
}

/** Connect is refused if it is asked to remove an entry that has to stay. */
function dryRunLines(preview: ConnectPreview, replace: string[]): string[] {
  const staying = preview.replaceable.filter(({ id, keep }) => keep && replace.includes(id));
  if (staying.length > 0) {
    const reasons = staying.map(({ id, keep }) => `${id}: ${keep}`);
    return section('Would be refused, since these have to stay', reasons);
  }
  return [...section('Would add', preview.entry.split('\n')), ...section('Would remove', replace)];
}

async function connect(cli: Cli, host: HostId, options: ConnectOptions): Promise<Outcome> {
  const { profile, agent } = options;
  if ((profile === undefined) === (agent === undefined)) {
    throw new UsageError('Give either --profile or --agent.');
  }
  const plan = { ...located(host, options), brain: cli.brain, profile, agent };
  const named = Array.isArray(options.replace) ? options.replace : [];
  const preview = await cli.call('host.preview', { ...plan, replace: named });
  const replace = options.replace === true ? removable(preview) : named;
  const remainder = remainderLines(preview, replace);
  if (options.dryRun)
    return outcome(preview, preview.file, dryRunLines(preview, replace), remainder);
  const done = await cli.call('host.connect', { ...plan, replace, stamp: preview.stamp });
  const which = options.file ? `${host} --file ${done.file}` : host;
  const keys = done.backup?.plaintextKeys
    ? `It still holds ${count(done.backup.plaintextKeys, 'key')} in plain text: "braincat host delete-backup ${which}" deletes it.`
    : [];
  return outcome(
    done,
    `Connected ${done.name} to "${done.offers.name}" in ${done.file}. Restart it to see the tools.`,
    done.backup ? `The backup is ${done.backup.file}.` : [],
    keys,
    section('In place of', done.replaced),
    remainder,
  );
}

/** A refusal is an outcome here, since it must not hide what was imported before it. */
export async function connectAfterImport(
  { call, brain }: Cli,
  host: HostId,
  profile: string,
): Promise<Outcome & { link?: Output<'host.connect'> }> {
  try {
    const preview = await call('host.preview', { brain, host, profile });
    const { replaceable, warnings, stamp } = preview;
    const replace = removable(preview);
    const link = await call('host.connect', { brain, host, profile, replace, stamp });
    const kept = replaceable.flatMap(({ id, keep }) => (keep ? `  Kept ${id}: ${keep}` : []));
    const { backup } = link;
    const told = outcome(
      link,
      `Connected ${link.name}, in place of ${count(link.replaced.length, 'server')}. Restart it.`,
      kept,
      warnings.map((warning) => `  Warning: ${warning}`),
      backup?.plaintextKeys
        ? `  The backup ${backup.file} still holds the keys in plain text.`
        : [],
    );
    return { ...told, link };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const refused = outcome(
      { host, ...error.toBody() },
      `${host} was not connected. ${error.message}`,
    );
    return { ...refused, failed: true };
  }
}

/** The imported entries in files that no Connect has touched, such as a project's. */
export function leftBehindLines(origins: Origin[], connectedFiles: string[]): string[] {
  const left = origins.filter(({ path }) => path !== null && !connectedFiles.includes(path));
  const byFile = Array.from(
    Map.groupBy(left, ({ path }) => path),
    ([file, entries]) => `${file}: ${entries.map(({ entry }) => entry).join(', ')}`,
  );
  if (byFile.length === 0) return [];
  return [
    ...section('Still in their files, with any keys', byFile),
    '"braincat host connect HOST --file FILE --profile NAME --replace" replaces them.',
  ];
}

async function disconnect({ call }: Cli, host: HostId, options: FileOption): Promise<Outcome> {
  const done = await call('host.disconnect', located(host, options));
  return outcome(done, done.message);
}

async function deleteBackup({ call }: Cli, host: HostId, options: FileOption): Promise<Outcome> {
  return outcome(await call('host.deleteBackup', located(host, options)), 'Deleted the backup.');
}

export function addConnectCommands(noun: Command): void {
  const onFile = (verb: string, description: string): Command =>
    noun
      .command(`${verb} <host>`)
      .description(description)
      .option('--file <file>', "one of the host's files, or a project's");

  onFile('connect', 'add a "braincat mcp" entry to the config of a host, such as cursor')
    .option('--profile <profile>', 'offer the tools of this profile')
    .option('--agent <agent>', 'offer this Agent')
    .option('--replace [entry...]', 'remove the entries that it stands in for, or those named')
    .option('--dry-run', 'show what would change')
    .action(run(connect));
  onFile('disconnect', 'undo connect, and revoke its device').action(run(disconnect));
  onFile('delete-backup', 'delete the backup that connect made').action(run(deleteBackup));
}

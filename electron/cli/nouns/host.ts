import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { ConnectPreview, HostFile, HostId, HostServer } from '#shared/contract/hosts.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { readTextFile } from '../input.ts';
import { type Cell, count, section, table } from '../output.ts';
import { type Cli, type Outcome, outcome, run, UsageError } from '../run.ts';
import { addImportCommand } from './host-import.ts';

interface FileOption {
  file?: string;
}

interface ConnectOptions extends FileOption {
  profile?: string;
  agent?: string;
  replace?: string[] | true;
  dryRun?: boolean;
}

function serverRow(server: HostServer): Record<string, Cell> {
  return {
    name: server.enabled ? server.id : `${server.id} (off)`,
    transport: server.transport,
    secrets: server.secrets.map(({ name, kind }) => `${name} (${kind})`).join(', '),
    server: server.url ?? [server.command, ...server.args].join(' '),
  };
}

async function scan(_cli: Cli, file: string): Promise<Outcome> {
  const { describeConfig, readHostConfig } = await import('#electron/hosts/read.ts');
  const source = file === '-' ? 'Standard input' : file;
  const text = await readTextFile(file, LIMITS.hostFileBytes);
  if (text.trim() === '') throw new Refusal('invalid', `${source} is empty. Name another file.`);
  const found = describeConfig(readHostConfig(text, source));
  const skipped = found.skipped.map(({ name, reason }) => `${name}: ${reason}`);
  if (found.servers.length === 0) {
    const hint = found.hasOwnEntry
      ? 'It only starts Brain Catalogue.'
      : "Name a host's MCP config.";
    const causes = skipped.length > 0 ? skipped.slice(0, 5).join(' ') : hint;
    throw new Refusal('invalid', `${source} holds no MCP servers to import. ${causes}`);
  }
  return outcome(found, table(found.servers.map(serverRow), ''), section('Skipped', skipped));
}

function hostRow({ host, file, servers, plaintextKeys, link }: HostFile): Record<string, Cell> {
  const connected = link && `${link.offers.name}${link.state === 'broken' ? ' (broken)' : ''}`;
  return { host, servers: servers.length, 'plaintext keys': plaintextKeys, connected, file };
}

async function list({ call }: Cli): Promise<Outcome> {
  const found = await call('host.list', {});
  const problems = found.hosts.flatMap(({ problem }) => problem ?? []);
  const empty = 'No hosts were found. "braincat host scan FILE" reads a file from anywhere.';
  return outcome(found, table(found.hosts.map(hostRow), empty), section('Problems', problems));
}

/** A running service has a working folder of its own. */
function located(host: HostId, { file }: FileOption): { host: HostId; file?: string } {
  return { host, file: file && resolve(file) };
}

function remainderLines({ replaceable, warnings }: ConnectPreview, removed: string[]): string[] {
  const kept = replaceable
    .filter(({ id }) => !removed.includes(id))
    .map(({ id, keep }) => `${id}: ${keep ?? '--replace removes it.'}`);
  return [...section('Also reached directly', kept), ...section('Warnings', warnings)];
}

async function connect(cli: Cli, host: HostId, options: ConnectOptions): Promise<Outcome> {
  const { profile, agent } = options;
  if ((profile === undefined) === (agent === undefined)) {
    throw new UsageError('Give either --profile or --agent.');
  }
  const plan = { ...located(host, options), brain: cli.brain, profile, agent };
  const named = Array.isArray(options.replace) ? options.replace : [];
  const preview = await cli.call('host.preview', { ...plan, replace: named });
  const removable = preview.replaceable.filter(({ keep }) => !keep).map(({ id }) => id);
  const replace = options.replace === true ? removable : named;
  const remainder = remainderLines(preview, replace);
  if (options.dryRun) {
    const added = section('Would add', preview.entry.split('\n'));
    return outcome(preview, preview.file, added, section('Would remove', replace), remainder);
  }
  const done = await cli.call('host.connect', { ...plan, replace, stamp: preview.stamp });
  const keys = done.backup?.plaintextKeys
    ? `It still holds ${count(done.backup.plaintextKeys, 'key')} in plain text: "braincat host delete-backup ${host}" deletes it.`
    : [];
  return outcome(
    done,
    `Connected ${done.name} to "${done.offers.name}" in ${done.file}. Restart it to see the tools.`,
    done.backup ? `The backup is ${done.backup.file}.` : [],
    keys,
    section('Removed', done.replaced),
    remainder,
  );
}

async function disconnect({ call }: Cli, host: HostId, options: FileOption): Promise<Outcome> {
  const done = await call('host.disconnect', located(host, options));
  return outcome(done, done.message);
}

async function deleteBackup({ call }: Cli, host: HostId, options: FileOption): Promise<Outcome> {
  return outcome(await call('host.deleteBackup', located(host, options)), 'Deleted the backup.');
}

export function hostCommands(program: Command): void {
  const noun = program.command('host').description('import from MCP hosts, and connect them');
  const onFile = (verb: string, description: string): Command =>
    noun
      .command(`${verb} <host>`)
      .description(description)
      .option('--file <file>', "one of the host's files, or a project's");

  noun.command('list').description('list the hosts on this machine').action(run(list));
  noun
    .command('scan <file>')
    .description('show the servers in a config file (- is standard input), without their secrets')
    .action(run(scan));
  addImportCommand(noun);
  onFile('connect', 'add a "braincat mcp" entry to the config of a host, such as cursor')
    .option('--profile <profile>', 'offer the tools of this profile')
    .option('--agent <agent>', 'offer this Agent')
    .option('--replace [entry...]', 'remove the entries that it stands in for, or those named')
    .option('--dry-run', 'show what would change')
    .action(run(connect));
  onFile('disconnect', 'undo connect, and revoke its device').action(run(disconnect));
  onFile('delete-backup', 'delete the backup that connect made').action(run(deleteBackup));
}

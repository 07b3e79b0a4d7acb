import type { Command } from 'commander';
import type { HostFile, HostServer } from '#shared/contract/hosts.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { readTextFile } from '../input.ts';
import { type Cell, section, table } from '../output.ts';
import { commandLine } from '../reports.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';
import { addConnectCommands } from './host-connect.ts';
import { addImportCommand } from './host-import.ts';

function serverRow(server: HostServer): Record<string, Cell> {
  const secrets = server.secrets.map(({ name, kind }) => `${name} (${kind})`);
  if (server.envFile) secrets.push(`${server.envFile} (envFile)`);
  return {
    name: server.enabled ? server.id : `${server.id} (off)`,
    transport: server.transport,
    secrets: secrets.join(', '),
    server: server.url ?? commandLine([server.command ?? '', ...server.args]),
  };
}

async function scan(_cli: Cli, file: string): Promise<Outcome> {
  const { readHostConfig } = await import('#electron/hosts/read.ts');
  const { describeConfig } = await import('#electron/hosts/describe.ts');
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

function problemsOf({ host, file, problem, link }: HostFile): string[] {
  if (problem) return [problem];
  const remedy = `Run "braincat host connect ${host}" again, with --file for a project's file.`;
  return link?.fault ? [`${file}: ${link.fault} ${remedy}`] : [];
}

async function list({ call }: Cli): Promise<Outcome> {
  const found = await call('host.list', {});
  const problems = found.hosts.flatMap(problemsOf);
  const empty = 'No hosts were found. "braincat host scan FILE" reads a file from anywhere.';
  return outcome(found, table(found.hosts.map(hostRow), empty), section('Problems', problems));
}

export function hostCommands(program: Command): void {
  const noun = program.command('host').description('import from MCP hosts, and connect them');
  noun.command('list').description('list the hosts on this machine').action(run(list));
  noun
    .command('scan <file>')
    .description('show the servers in a config file (- is standard input), without their secrets')
    .action(run(scan));
  addImportCommand(noun);
  addConnectCommands(noun);
}

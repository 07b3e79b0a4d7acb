import type { HostScan, HostServer } from '#shared/contract/hosts.ts';
import type { HostConfig, HostEntry } from './entry.ts';
import { shown } from './values.ts';

function describeEntry(entry: HostEntry): HostServer {
  const { id, name, project, enabled, transport, command, args, envFile, url, secrets } = entry;
  const reach = {
    command: command && shown(command),
    args: args.map(shown),
    envFile: envFile && shown(envFile),
    url: url && shown(url),
  };
  return { id, name, project, enabled, transport, ...reach, secrets };
}

/** All of a config that may leave the service. */
export function describeConfig({ entries, skipped, ownEntries }: HostConfig): HostScan {
  return { servers: entries.map(describeEntry), skipped, hasOwnEntry: ownEntries.length > 0 };
}

export function countPlaintextKeys(entries: HostEntry[]): number {
  return entries.flatMap(({ secrets }) => secrets).filter(({ kind }) => kind === 'literal').length;
}

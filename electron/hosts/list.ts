import { existsSync } from 'node:fs';
import type { Store } from '#electron/store/store.ts';
import type { HostFile } from '#shared/contract/hosts.ts';
import { Refusal } from '#shared/errors.ts';
import { describeBackups } from './backups.ts';
import { countPlaintextKeys, describeConfig } from './describe.ts';
import type { HostConfig } from './entry.ts';
import { readHostFile } from './files.ts';
import { HOSTS } from './known.ts';
import { allLinks, describeLink } from './link-rows.ts';
import { findHostFiles } from './locate.ts';
import { entryFault } from './own-entries.ts';
import { titleOf } from './titles.ts';

/** One unreadable file does not hide the others. */
function scan(file: string): { config: HostConfig; problem: string | null } {
  try {
    return { config: readHostFile(file), problem: null };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { config: { entries: [], skipped: [], ownEntries: [] }, problem: error.message };
  }
}

/** The files of the hosts on this machine, and any other that Connect has written. */
export function listHosts(store: Store, home: string): HostFile[] {
  const links = allLinks(store);
  const found = findHostFiles();
  const elsewhere = links.filter((link) => !found.some(({ file }) => file === link.file));
  const all = [...found, ...elsewhere];
  return all.map(({ host, file }) => {
    const { config, problem } = scan(file);
    const link = links.find((row) => row.file === file);
    return {
      host,
      name: HOSTS[host].name,
      title: titleOf({ host, file }, all),
      file,
      exists: existsSync(file),
      ...describeConfig(config),
      problem,
      plaintextKeys: countPlaintextKeys(config.entries),
      link: link ? describeLink(home, link, entryFault(config)) : null,
      backup: describeBackups(home, file),
    };
  });
}
